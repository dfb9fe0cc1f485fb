package dev.casebeam.internal.steps;

import org.apache.beam.sdk.options.PipelineOptions;

/** The one place that asks which runner this is. It goes by name, since runners are optional. */
public enum RunnerKind {
  DIRECT,
  DATAFLOW,
  FLINK,
  OTHER;

  public static RunnerKind of(PipelineOptions options) {
    return switch (options.getRunner().getName()) {
      case "org.apache.beam.runners.direct.DirectRunner" -> DIRECT;
      case "org.apache.beam.runners.dataflow.DataflowRunner" -> DATAFLOW;
      case "org.apache.beam.runners.flink.FlinkRunner" -> FLINK;
      default -> OTHER;
    };
  }

  /** Whether the workers are threads of this process. */
  public static boolean isDirect(PipelineOptions options) {
    return of(options) == DIRECT;
  }
}
