package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import localsvm.core.global.Grouping;
import localsvm.core.global.MonotoneRule;

/** The knots of the numbers that vary, in their own curves and in pairs. A monotone number has the same in every term. */
final class NumberKnots {
    private static final int SPREAD_ROWS = 50_000;
    private static final double MONOTONE_KNOTS_IN_ALL = 128;

    /** A surface costs the fourth power of its waves, so a monotone number's many knots do not each give one. */
    private static final int MAX_MONOTONE_WAVES = 15;

    private final Design rows;
    private final Map<Integer, Integer> signs;
    private final Map<Integer, Marginal> inCurves = new TreeMap<>();
    private final Map<Integer, Marginal> inPairs = new TreeMap<>();
    private final List<Grouping> codes = new ArrayList<>();
    private final List<Grouping> codesInPairs = new ArrayList<>();

    /**
     * Spreads the knots by rank.
     *
     * @param allRows the input rows of all the data
     * @param signs of the monotone coordinates
     */
    NumberKnots(Design rows, int numbers, double allRows, int outputs, Map<Integer, Integer> signs) {
        this.rows = rows;
        this.signs = signs;
        int pairKnots = (int) Stats.clamp(0.17 * Math.pow(rows.size, 0.42), 4, 14);
        // The surfaces between monotone numbers grow as the square of all their knots together.
        int monotoneKnots =
                (int) Stats.clamp(MONOTONE_KNOTS_IN_ALL / Math.max(1, signs.size()), pairKnots, 2 * pairKnots);
        Knots ofPair = Knots.ofPair(pairKnots, allRows, outputs);
        List<Spread> spreads = IntStream.range(0, numbers)
                .parallel()
                .mapToObj(j -> spread(
                        j,
                        signs.containsKey(j) ? Knots.ofSharedCurve(monotoneKnots) : Knots.ofCurve(perCurve()),
                        ofPair))
                .flatMap(Optional::stream)
                .toList();
        for (Spread spread : spreads) {
            spread.outnumbering(spread.inCurve()).ifPresent(codes::add);
            spread.outnumbering(spread.inPair()).ifPresent(codesInPairs::add);
            inPairs.put(spread.inCurve().axis().coordinate(), spread.inPair());
            replace(spread.inCurve());
        }
    }

    private record Spread(Marginal inCurve, Marginal inPair, Optional<Grouping> shared) {
        Optional<Grouping> outnumbering(Marginal knots) {
            return shared.filter(values -> values.count() > knots.mass().length);
        }
    }

    /** Empty for a constant. */
    private Optional<Spread> spread(int coordinate, Knots ofCurve, Knots ofPair) {
        double[] sorted = sorted(coordinate);
        if (sorted[0] == sorted[sorted.length - 1]) {
            return Optional.empty();
        }
        Marginal many = Marginal.of(coordinate, null, sorted, ofCurve);
        Marginal few = Marginal.of(coordinate, null, sorted, ofPair);
        return Optional.of(new Spread(
                many,
                few.mass().length < many.mass().length ? few : many,
                signs.containsKey(coordinate) ? Optional.empty() : Codes.shared(coordinate, sorted)));
    }

    /** A cell for each value of a number that may be a code, such as a postal code, and that its curve cannot follow. */
    List<Grouping> codes() {
        return codes;
    }

    /** The same for those that the grid of a pair cannot follow. */
    List<Grouping> codesInPairs() {
        return codesInPairs;
    }

    private double[] sorted(int coordinate) {
        return Stats.sorted(rows.column(coordinate, SPREAD_ROWS));
    }

    int perCurve() {
        return (int) Stats.clamp(Math.cbrt(rows.size), 8, 56);
    }

    Collection<Marginal> inCurves() {
        return inCurves.values();
    }

    List<Marginal> inPairs() {
        return List.copyOf(inPairs.values());
    }

    Set<Integer> monotone() {
        return signs.keySet();
    }

    /** The coordinates with no rule. */
    int[] free() {
        return inCurves.keySet().stream()
                .filter(j -> !signs.containsKey(j))
                .mapToInt(j -> j)
                .toArray();
    }

    List<MonotoneRule> rules() {
        return signs.entrySet().stream()
                .map(sign -> new MonotoneRule(
                        sign.getKey(),
                        sign.getValue(),
                        Optional.ofNullable(inCurves.get(sign.getKey()))
                                .map(Marginal::mass)
                                .orElse(new double[0])))
                .toList();
    }

    /** Adds knots at the steps that a fit misses, and says whether there were any. */
    boolean addSteps(Likelihood fit) {
        List<Marginal> stepped = inCurves.values().parallelStream()
                .flatMap(number -> withSteps(number.axis(), fit).stream())
                .toList();
        stepped.forEach(this::replace);
        return !stepped.isEmpty();
    }

    private Optional<Marginal> withSteps(Axis axis, Likelihood fit) {
        double[] knots = Steps.knots(rows, axis, fit.slope(), fit.curvature());
        return knots.length > axis.knots().length
                ? Optional.of(Marginal.of(new Axis(axis.coordinate(), null, knots), sorted(axis.coordinate())))
                : Optional.empty();
    }

    void replace(Marginal number) {
        int coordinate = number.axis().coordinate();
        inCurves.put(coordinate, number);
        if (signs.containsKey(coordinate)) {
            inPairs.put(coordinate, number.withWavesUpTo(MAX_MONOTONE_WAVES));
        }
    }
}
