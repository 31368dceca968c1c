package localsvm.input.text;

import java.util.List;
import java.util.function.Consumer;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.input.source.DataFile;
import localsvm.input.text.CsvRecords.CsvRecord;

/** Finds a CSV file's decimal mark, from the numbers that make sense under one mark only. */
final class DecimalMarks {
    private DecimalMarks() {}

    static DecimalMark find(List<CsvRecord> rows, char separator, DataFile file, Consumer<Message> warn) {
        int points = 0;
        int commas = 0;
        String openComma = null;
        String openPoint = null;
        for (CsvRecord row : rows) {
            for (int i = 0; i < row.cells().length; i++) {
                String text = row.text(i);
                boolean hasComma = text.indexOf(',') >= 0;
                if (!hasComma && text.indexOf('.') < 0) {
                    continue;
                }
                boolean point = !Double.isNaN(DecimalMark.POINT.parse(text));
                boolean comma = !Double.isNaN(DecimalMark.COMMA.parse(text));
                if (point != comma) {
                    points += point ? 1 : 0;
                    commas += comma ? 1 : 0;
                } else if (point && hasComma && openComma == null) {
                    openComma = TableRow.where(file.name(), row.line()) + Cells.show(text);
                } else if (point && !hasComma && openPoint == null) {
                    openPoint = TableRow.where(file.name(), row.line()) + Cells.show(text);
                }
            }
        }
        if (commas > points) {
            if (openPoint != null && separator == ',') {
                warn.accept(
                        Message.of(
                                openPoint
                                        + " is read as thousands, since other cells have a decimal comma; give --decimal point if it is not"));
            }
            return DecimalMark.COMMA;
        }
        if (points > 0) {
            return commas == 0 ? DecimalMark.POINT : DecimalMark.PLAIN;
        }
        if (openComma != null) {
            throw new BadInputException(openComma
                    + " could have a decimal comma or a thousands comma; give --decimal comma or --decimal point");
        }
        if (openPoint != null && separator != ',') {
            warn.accept(Message.of(
                    openPoint + " is read with a decimal point; give --decimal comma if it marks thousands"));
        }
        return DecimalMark.PLAIN;
    }
}
