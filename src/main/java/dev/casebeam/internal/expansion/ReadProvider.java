package dev.casebeam.internal.expansion;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** What the providers share: the files at a {@code path} become rows, and perhaps errors. */
abstract class ReadProvider implements SchemaTransformProvider {
  private static final String OUTPUT = "output";
  private static final Field PATH =
      Field.of("path", FieldType.STRING).withDescription("A file, or a pattern of files.");
  private static final Field ERROR_HANDLING =
      Field.nullable("error_handling", FieldType.row(Schema.of(Field.of(OUTPUT, FieldType.STRING))))
          .withDescription("Names an output for bad files, which otherwise fail the pipeline.");

  private final Field grammar;

  /** Takes the field of the configuration that says what the files hold. */
  ReadProvider(Field grammar) {
    this.grammar = grammar;
  }

  abstract PCollection<Row> read(
      Pipeline pipeline, String grammar, String path, @Nullable ErrorHandler<BadRecord, ?> handler);

  @Override
  public final Schema configurationSchema() {
    return Schema.of(ERROR_HANDLING, grammar, PATH).sorted();
  }

  @Override
  public final List<String> outputCollectionNames() {
    return List.of(OUTPUT);
  }

  @Override
  public final SchemaTransform from(Row configuration) {
    Row errorHandling = configuration.getRow(ERROR_HANDLING.getName());
    String errors = errorHandling == null ? null : errorHandling.getString(OUTPUT);
    if (OUTPUT.equals(errors)) {
      throw new IllegalArgumentException(
          "error_handling needs an output of its own, but 'output' has the rows");
    }
    String given = requireNonNull(configuration.getString(grammar.getName()));
    String path = requireNonNull(configuration.getString(PATH.getName()));
    return new SchemaTransform() {
      @Override
      public PCollectionRowTuple expand(PCollectionRowTuple input) {
        Pipeline pipeline = input.getPipeline();
        if (errors == null) {
          return PCollectionRowTuple.of(OUTPUT, read(pipeline, given, path, null));
        }
        var handler = pipeline.registerBadRecordErrorHandler(new ErrorRows());
        PCollection<Row> rows = read(pipeline, given, path, handler);
        handler.close();
        return PCollectionRowTuple.of(OUTPUT, rows, errors, requireNonNull(handler.getOutput()));
      }
    };
  }
}
