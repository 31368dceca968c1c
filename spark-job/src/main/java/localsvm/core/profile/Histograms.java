package localsvm.core.profile;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;

/** A histogram for each input column. */
public record Histograms(List<InputColumn> columns, List<Histogram> each) implements Serializable {
    /** Far values warn once they are this share of the rows, more than in training, and at least a few. */
    public static final double MANY_FAR = 0.02;

    private static final int MIN_FAR_ROWS = 3;

    /** With bins that suit a sample of raw rows, and no counts yet. */
    public static Histograms forSample(List<InputColumn> columns, FeatureSchema schema, Rows sample) {
        return new Histograms(
                columns,
                columns.parallelStream()
                        .map(column -> {
                            int[] present = IntStream.range(0, sample.size())
                                    .filter(i -> !column.isMissing(sample.values, i * sample.width))
                                    .toArray();
                            double[] values = Arrays.stream(present)
                                    .mapToDouble(i -> sample.value(i, column.first()))
                                    .toArray();
                            double[] copies = Arrays.stream(present)
                                    .mapToDouble(i -> sample.copies[i])
                                    .toArray();
                            return new Histogram(
                                    column.categorical()
                                            ? Bins.ofLevels(
                                                    values,
                                                    copies,
                                                    schema.features()
                                                            .get(column.first())
                                                            .categories()
                                                            .size())
                                            : Bins.ofNumbers(values, copies));
                        })
                        .toList());
    }

    public Histograms empty() {
        return new Histograms(
                columns,
                each.stream().map(histogram -> new Histogram(histogram.bins())).toList());
    }

    /** Adds one row. {@code missing} has the first feature of each column whose cell was missing. */
    public void add(double[] features, int at, BitSet missing, long copies) {
        for (int c = 0; c < columns.size(); c++) {
            InputColumn column = columns.get(c);
            each.get(c)
                    .add(
                            features[at + column.first()],
                            missing.get(column.first()) || column.isMissing(features, at),
                            copies);
        }
    }

    /** Adds the raw rows of positive weight. */
    public void add(Rows rows) {
        BitSet none = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            add(rows.values, i * rows.width, none, rows.weight[i] > 0 ? rows.copies[i] : 0);
        }
    }

    /** Adds the other one to this, and returns this. */
    public Histograms merge(Histograms other) {
        for (int c = 0; c < each.size(); c++) {
            each.get(c).merge(other.each.get(c));
        }
        return this;
    }

    public long rows() {
        return each.get(0).rows();
    }

    /** The columns in which a row lies far outside the range. */
    public List<String> farColumns(double[] features) {
        return IntStream.range(0, columns.size())
                .filter(c -> !columns.get(c).isMissing(features, 0)
                        && each.get(c).bins().far(features[columns.get(c).first()]))
                .mapToObj(c -> columns.get(c).name())
                .toList();
    }

    /** A warning for each column in which many of these rows lie far outside the training range. */
    public List<String> farWarnings(Histograms training, FeatureSchema schema) {
        List<String> warnings = new ArrayList<>();
        for (int c = 0; c < columns.size(); c++) {
            double share = each.get(c).farShare();
            if (share > MANY_FAR + 2 * training.each.get(c).farShare()
                    && Math.round(share * rows()) >= Math.min(MIN_FAR_ROWS, rows())) {
                InputColumn column = columns.get(c);
                warnings.add(String.format(
                        Locale.ROOT,
                        "column %s has %.0f%% of its rows far outside the training range, about %s; check its unit and its source",
                        Cells.show(column.name()),
                        100 * share,
                        range(c, schema)));
            }
        }
        return warnings;
    }

    /** The range of a column that is no category, in words. */
    public String range(int column, FeatureSchema schema) {
        Bins bins = each.get(column).bins();
        return DoubleStream.of(bins.low(), bins.high())
                .map(value -> columns.get(column).kind() == InputColumn.Kind.NUMBER
                        ? new BigDecimal(value, new MathContext(4)).doubleValue()
                        : Math.rint(value))
                .mapToObj(value -> columns.get(column).spell(value, schema))
                .collect(Collectors.joining(" to "));
    }
}
