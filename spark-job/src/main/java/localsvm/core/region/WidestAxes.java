package localsvm.core.region;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;

/** Splits on one coordinate each, the most spread out first. They read as rules on the user's columns. */
final class WidestAxes {
    private static final int SAMPLE = 1_024;

    private record Candidate(Split split, double spread) {}

    private WidestAxes() {}

    static Stream<Split> of(Space space, int axes, Rows rows, int[] members) {
        Rows sample = rows.select(Stats.thin(members, SAMPLE));
        return Stream.concat(
                        IntStream.range(0, axes).mapToObj(j -> atMedian(sample, j)),
                        IntStream.range(0, space.levels().length)
                                .filter(space::cuts)
                                .mapToObj(c -> inHalves(space, sample, c)))
                .filter(candidate -> candidate.spread() > 0)
                .sorted(Comparator.comparingDouble(Candidate::spread).reversed())
                .map(Candidate::split);
    }

    private static Candidate atMedian(Rows sample, int coordinate) {
        double[] values = Stats.sorted(sample.column(coordinate));
        double low = Stats.quantileOfSorted(values, 0.02);
        double high = Stats.quantileOfSorted(values, 0.98);
        Arrays.setAll(values, i -> Stats.clamp(values[i], low, high));
        Split split = new Split.Axis(coordinate, Stats.quantileOfSorted(values, 0.5));
        return new Candidate(split, Stats.standardDeviation(values));
    }

    /** Deals the categories, most frequent first, to the lighter side. */
    private static Candidate inHalves(Space space, Rows sample, int c) {
        int coordinate = space.numeric() + c;
        double[] share = new double[space.levels()[c] + 1];
        for (double category : sample.column(coordinate)) {
            share[(int) category] += 1.0 / sample.size();
        }
        float half = (float) Math.sqrt(space.mismatch()[c]) / 2;
        float[] side = new float[share.length];
        int[] order = Stats.order(share);
        double left = 0;
        double right = 0;
        for (int k = order.length - 1; k >= 0; k--) {
            boolean toLeft = left <= right;
            side[order[k]] = toLeft ? -half : half;
            left += toLeft ? share[order[k]] : 0;
            right += toLeft ? 0 : share[order[k]];
        }
        // Cutting between many categories removes less spread than cutting between two.
        double largest = share[order[order.length - 1]];
        return new Candidate(new Split.Category(coordinate, side, 0), 2 * half * Math.sqrt(2 * largest * left * right));
    }
}
