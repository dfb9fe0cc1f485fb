package dev.casebeam.internal.expansion;

import dev.casebeam.beam.Cases;
import java.math.BigDecimal;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Offers {@link Cases#readRows}. */
public final class ReadDeclaredProvider extends ReadProvider {
  public ReadDeclaredProvider() {
    super(
        Field.of("format", FieldType.STRING)
            .withDescription("The path of a declaration, a shipped one's name, or its text."));
  }

  @Override
  public String identifier() {
    return "beam:schematransform:dev.casebeam:read_declared:v1";
  }

  @Override
  public String description() {
    return "Reads files of a declared format, and gives one typed row for each record.";
  }

  @Override
  PCollection<Row> read(
      Pipeline pipeline, String format, String path, @Nullable ErrorHandler<BadRecord, ?> handler) {
    var read = Cases.readRows(format).from(path);
    PCollection<Row> rows = pipeline.apply(handler == null ? read : read.withErrorHandler(handler));
    Schema schema = rows.getSchema();
    if (schema.getFields().stream().noneMatch(f -> f.getType().getTypeName() == TypeName.DECIMAL)) {
      return rows;
    }
    return rows.apply("CheckDecimals", ParDo.of(new CheckDecimalsFn())).setRowSchema(schema);
  }

  /** Python Beam decodes a decimal in the default context, which rounds a long one in silence. */
  private static final class CheckDecimalsFn extends DoFn<Row, Row> {
    private static final int PYTHON_PRECISION = 28;

    @ProcessElement
    public void process(ProcessContext context) {
      Row row = context.element();
      for (int i = 0; i < row.getFieldCount(); i++) {
        if (row.getValue(i) instanceof BigDecimal value
            && value.stripTrailingZeros().precision() > PYTHON_PRECISION) {
          throw new IllegalArgumentException(
              "%s is %s, which Python would round to %d digits; declare the field as a string"
                  .formatted(row.getSchema().nameOf(i), value.toPlainString(), PYTHON_PRECISION));
        }
      }
      context.output(row);
    }
  }
}
