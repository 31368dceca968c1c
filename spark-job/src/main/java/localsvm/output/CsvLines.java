package localsvm.output;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Base64;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import localsvm.core.columns.DecimalMark;
import localsvm.input.source.FrameCells;
import localsvm.input.source.WideFrames;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A DataFrame as lines of CSV in which a spreadsheet finds no formula. */
final class CsvLines {
    private CsvLines() {}

    static String header(Dataset<Row> frame) {
        String[] names = frame.columns();
        return writer(names.length)
                .writeRowToString(Arrays.stream(names).map(CsvLines::inert).toArray(String[]::new));
    }

    static JavaRDD<String> rows(Dataset<Row> frame) {
        int width = frame.columns().length;
        return WideFrames.rows(nestedAsJson(frame)).mapPartitions(rows -> {
            CsvWriter writer = writer(width);
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, 0), false)
                    .map(row -> writer.writeRowToString(IntStream.range(0, width)
                            .mapToObj(index -> text(row.get(index)))
                            .toArray(String[]::new)))
                    .iterator();
        });
    }

    private static Dataset<Row> nestedAsJson(Dataset<Row> frame) {
        StructField[] fields = frame.schema().fields();
        if (Arrays.stream(fields).noneMatch(field -> isNested(field.dataType()))) {
            return frame;
        }
        return frame.select(Arrays.stream(fields)
                .map(field -> isNested(field.dataType())
                        ? functions.to_json(FrameCells.column(field.name()))
                        : FrameCells.column(field.name()))
                .toArray(Column[]::new));
    }

    private static boolean isNested(DataType type) {
        return type.typeName().matches("array|map|struct");
    }

    private static CsvWriter writer(int width) {
        CsvWriterSettings settings = new CsvWriterSettings();
        settings.getFormat().setLineSeparator("\n");
        settings.trimValues(false);
        settings.setSkipEmptyLines(false);
        settings.setQuoteEscapingEnabled(true);
        // Where spreadsheets split at semicolons or tabs, a formula could start after one.
        settings.setQuotationTriggers('\r', ';', '\t');
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(width);
        return new CsvWriter(settings);
    }

    private static @Nullable String text(@Nullable Object cell) {
        if (cell == null) {
            return null;
        }
        if (cell instanceof Number) {
            return cell instanceof BigDecimal decimal ? decimal.toPlainString() : cell.toString();
        }
        if (cell instanceof Timestamp timestamp) {
            return timestamp.toInstant().toString();
        }
        return inert(cell instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : cell.toString());
    }

    /** A leading apostrophe makes a spreadsheet show the rest as text. */
    private static String inert(String text) {
        String start = text.strip();
        boolean formula = start.length() > 1
                && "=+-@".indexOf(start.charAt(0)) >= 0
                && Double.isNaN(DecimalMark.POINT.parse(start))
                && Double.isNaN(DecimalMark.COMMA.parse(start));
        return formula ? "'" + text : text;
    }
}
