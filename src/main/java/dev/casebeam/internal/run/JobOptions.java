package dev.casebeam.internal.run;

import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** What a cluster's console shows of a job, among its pipeline options. No step reads these. */
public interface JobOptions extends PipelineOptions {
  @Nullable String getProblem();

  void setProblem(@Nullable String value);

  @Nullable List<String> getInput();

  void setInput(@Nullable List<String> value);

  @Nullable String getOutput();

  void setOutput(@Nullable String value);

  @Nullable String getTable();

  void setTable(@Nullable String value);

  boolean getStrict();

  void setStrict(boolean value);
}
