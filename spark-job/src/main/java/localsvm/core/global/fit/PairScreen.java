package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Hashing;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import localsvm.core.global.Grouping;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/** Ranks pairs of columns, differences and codes by the evidence that a table over their bins would explain some of the residuals. */
final class PairScreen {
    /** The rows times the pairs that one screening may cost. */
    private static final double WORK = 1.5e8;

    private static final int MAX_COLUMNS = 80;

    /** A wider table's other columns have their products tested, up to this many. */
    private static final int MAX_COLUMNS_IN_PRODUCTS = 1_024;

    private static final int BINS = 4;

    private static final int DIFFERENCE_BINS = 8;
    /** A category with more levels than this gets no curve per level. */
    private static final int MAX_CURVES = 400;

    /** The local machines cannot make up for a monotone number's missing curves. */
    private static final int MAX_MONOTONE_CURVES = 5_000;

    private static final int MAX_TABLE = 1 << 17;
    private static final double MIN_EVIDENCE = 2.5;

    /** A table over a number's values also takes up a little of any effect that is missing, so it needs more. */
    private static final double MIN_CODE_EVIDENCE = 10;

    private static final double[] DEVIATIONS = {0.03, 0.1, 0.3, 1};

    /** A pair, and the prior deviation at which its log evidence is largest. */
    record Candidate(double evidence, double deviation, Supplier<Shape> shape) {}

    /** A number or a category, with each row's bin. */
    private record Column(
            int coordinate, int bins, int[] bin, @Nullable Marginal number, Grouping cells) {}

    /** Numbers come first, then categories or codes. */
    private record Pair(Column first, Column second) {
        Key key() {
            return new Key(List.of(first.coordinate(), second.coordinate()), second.cells() instanceof Grouping.Values);
        }
    }

    /** What tells a pair's term from the others. */
    private record Key(List<Integer> coordinates, boolean ofCode) {
        static Key of(Shape shape) {
            return new Key(
                    IntStream.concat(
                                    Arrays.stream(shape.axes()).mapToInt(Axis::coordinate),
                                    Arrays.stream(shape.cells().coordinates()))
                            .boxed()
                            .toList(),
                    shape.cells() instanceof Grouping.Values);
        }
    }

    private final Design rows;
    private final NumberKnots numbers;
    private final List<Grouping> categories;
    private final List<Grouping> codes;
    private final List<Grouping> codesInPairs;
    private @Nullable List<Column> columns;
    private @Nullable List<Column> differences;

    /** @param independent false with groups or times, where a number that is constant in each would pass for a code and learn their noise */
    PairScreen(Design rows, NumberKnots numbers, List<Grouping> categories, boolean independent) {
        codes = independent ? numbers.codes() : List.of();
        codesInPairs = independent ? numbers.codesInPairs() : List.of();
        this.rows = rows;
        this.numbers = numbers;
        this.categories = categories;
    }

    private synchronized List<Column> columns() {
        if (columns == null) {
            columns = Stream.concat(
                            numbers.inPairs().parallelStream().map(number -> binned(number, BINS)),
                            categories.stream().map(this::byCell))
                    .toList();
        }
        return columns;
    }

    private synchronized List<Column> differences() {
        if (differences == null) {
            differences = Differences.of(rows, numbers.free(), numbers.perCurve()).parallelStream()
                    .map(number -> binned(number, DIFFERENCE_BINS))
                    .toList();
        }
        return differences;
    }

    /** The positions are not kept, since most differences never become a term. */
    private Column binned(Marginal number, int bins) {
        int[] byKnot = number.bins(bins);
        int[] bin = new int[rows.size];
        Arrays.setAll(bin, i -> byKnot[Math.round(number.axis().position(rows.scaled, i * rows.width))]);
        return new Column(number.axis().coordinate(), Math.min(bins, byKnot.length), bin, number, new Grouping.Whole());
    }

    /** The best pairs that have not been tried. */
    List<Candidate> best(Likelihood fit, int count, List<Shape> tried) {
        double[] slope = fit.slope();
        double[] curvature = fit.curvature();
        List<Column> all = shortlist(curvature, MAX_COLUMNS);
        int used = (int) Math.min(rows.size, 2 * WORK / all.size() / all.size());
        Set<Key> taken = tried.stream().map(Key::of).collect(Collectors.toSet());
        List<Pair> pairs = Stream.of(amongAll(all), byProducts(fit), withCodes(all, fit))
                .flatMap(List::stream)
                .distinct()
                .filter(pair -> !taken.contains(pair.key())
                        && (pair.first().number() == null || pair.second().bins() <= maxCurves(pair.first())))
                .toList();
        return Stream.concat(
                        pairs.parallelStream().map(pair -> weigh(pair.first(), pair.second(), slope, curvature, used)),
                        Stream.concat(ofDifferences(slope, curvature, tried), ofCodes(slope, curvature, tried)))
                .filter(candidate -> candidate.evidence() > MIN_EVIDENCE)
                .sorted(Comparator.comparingDouble(Candidate::evidence).reversed())
                .limit(count)
                .toList();
    }

    private static List<Pair> amongAll(List<Column> all) {
        return IntStream.range(0, all.size())
                .boxed()
                .flatMap(a -> all.subList(a + 1, all.size()).stream().map(second -> new Pair(all.get(a), second)))
                .toList();
    }

    /** Columns that act only together miss the shortlist of a wide table. */
    private List<Pair> byProducts(Likelihood fit) {
        if (columns().size() <= MAX_COLUMNS) {
            return List.of();
        }
        List<Column> wide = shortlist(fit.curvature(), MAX_COLUMNS_IN_PRODUCTS);
        return ProductScreen.pairs(wide.stream().map(Column::bin).toList(), fit.slope()).stream()
                .map(pair -> new Pair(wide.get(pair[0]), wide.get(pair[1])))
                .toList();
    }

    /** A code gets a curve for each value, as a category does for each level. */
    private List<Pair> withCodes(List<Column> all, Likelihood fit) {
        return codesInPairs.stream()
                .filter(values -> values.count() < MAX_CURVES && Codes.unordered(rows, values, fit))
                .map(this::byCell)
                .flatMap(code -> all.stream()
                        .filter(column -> column.number() != null && column.coordinate() != code.coordinate())
                        .map(column -> new Pair(column, code)))
                .toList();
    }

    private Column byCell(Grouping cells) {
        return new Column(cells.coordinates()[0], cells.count() + 1, rows.cells(cells), null, cells);
    }

    private Stream<Candidate> ofDifferences(double[] slope, double[] curvature, List<Shape> tried) {
        Set<Axis> taken =
                tried.stream().flatMap(shape -> Arrays.stream(shape.axes())).collect(Collectors.toSet());
        return differences().stream()
                .filter(difference -> !taken.contains(
                        Objects.requireNonNull(difference.number()).axis()))
                .map(difference -> candidate(
                        sums(difference.bin(), difference.bins(), slope, curvature),
                        Objects.requireNonNull(difference.number())::curve));
    }

    private Stream<Candidate> ofCodes(double[] slope, double[] curvature, List<Shape> tried) {
        return codes.stream()
                .filter(cells -> tried.stream().map(Shape::cells).noneMatch(cells::equals))
                .map(cells -> candidate(
                        // Rows with any other value get no effect.
                        Arrays.copyOf(sums(rows.cells(cells), cells.count() + 1, slope, curvature), 2 * cells.count()),
                        () -> Shape.table(cells)))
                .filter(candidate -> candidate.evidence() > MIN_CODE_EVIDENCE);
    }

    private int maxCurves(Column number) {
        return numbers.monotone().contains(number.coordinate()) ? MAX_MONOTONE_CURVES : MAX_CURVES;
    }

    /** In a wide table, the columns along which the fit's curvature varies most, since the fit depends on those. */
    private List<Column> shortlist(double[] curvature, int limit) {
        List<Column> all = columns();
        if (all.size() <= limit) {
            return all;
        }
        double mean = Stats.sum(curvature) / rows.size;
        double[] flatness = all.stream()
                .mapToDouble(column -> {
                    double[] sums = new double[column.bins()];
                    for (int i = 0; i < rows.size; i++) {
                        sums[column.bin()[i]] += curvature[i] - mean;
                    }
                    return -Vectors.dot(sums, sums);
                })
                .toArray();
        return Arrays.stream(Stats.order(flatness), 0, limit)
                .sorted()
                .mapToObj(all::get)
                .toList();
    }

    private Candidate weigh(Column first, Column second, double[] slope, double[] curvature, int used) {
        long cells = (long) first.bins() * second.bins();
        boolean hashed = cells > MAX_TABLE;
        double[] sums = new double[2 * (int) Math.min(cells, MAX_TABLE)];
        int[] left = first.bin();
        int[] right = second.bin();
        int stride = second.bins();
        for (int i = 0; i < used; i++) {
            int cell = hashed
                    ? (int) Hashing.combine(0, Grouping.Pairs.key(left[i], right[i])) & (MAX_TABLE - 1)
                    : left[i] * stride + right[i];
            sums[2 * cell] += slope[i];
            sums[2 * cell + 1] += curvature[i];
        }
        return candidate(sums, () -> shape(first, second));
    }

    private static double[] sums(int[] bin, int bins, double[] slope, double[] curvature) {
        double[] sums = new double[2 * bins];
        for (int i = 0; i < bin.length; i++) {
            sums[2 * bin[i]] += slope[i];
            sums[2 * bin[i] + 1] += curvature[i];
        }
        return sums;
    }

    /** @param sums the slope and then the curvature, for each cell */
    private static Candidate candidate(double[] sums, Supplier<Shape> shape) {
        double[] evidence = Arrays.stream(DEVIATIONS)
                .map(deviation -> evidence(sums, deviation * deviation))
                .toArray();
        int best = Stats.argMax(evidence);
        return new Candidate(evidence[best], DEVIATIONS[best], shape);
    }

    /** The log Bayes factor of independent normal effects, one per cell, against none. */
    private static double evidence(double[] sums, double variance) {
        double twice = 0;
        for (int at = 0; at < sums.length; at += 2) {
            if (sums[at + 1] > 0) {
                double precision = 1 + variance * sums[at + 1];
                twice += variance * sums[at] * sums[at] / precision - Math.log(precision);
            }
        }
        return twice / 2;
    }

    private Shape shape(Column first, Column second) {
        Marginal number = first.number();
        if (number != null) {
            return second.number() == null
                    ? Shape.curves(second.cells(), number)
                    : Shape.surface(number, second.number());
        }
        return Shape.table(Crosses.pairs(rows, first.cells(), second.cells()));
    }
}
