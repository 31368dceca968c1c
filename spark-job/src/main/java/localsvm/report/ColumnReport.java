package localsvm.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the report shows of the training data and of each input column. A section whose list is empty is left out.
 *
 * @param unused a line for each column that is no input
 * @param calibration for each tenth of the validation rows: its rows, mean prediction and mean outcome
 * @param drift what the drift command gives for each column of new rows
 */
public record ColumnReport(
        List<String> warnings,
        List<String> unused,
        List<Column> columns,
        double[][] calibration,
        List<Map<String, @Nullable Object>> drift) {
    public static final ColumnReport NONE =
            new ColumnReport(List.of(), List.of(), List.of(), new double[0][], List.of());

    /**
     * One input column.
     *
     * @param values its range, or its number of levels
     * @param rule increasing, decreasing or empty
     * @param contribution the mean size of its Shapley value
     */
    public record Column(
            String name,
            String kind,
            String values,
            double missing,
            String rule,
            double contribution,
            List<Point> effect) {}

    /** A value, as text and as a number, and the effect there by class. A missing cell has no number. */
    public record Point(String label, double at, List<Double> effects) {}
}
