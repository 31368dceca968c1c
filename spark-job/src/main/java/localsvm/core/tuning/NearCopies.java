package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaler;
import localsvm.core.kernel.Points;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/**
 * Rows that nearly repeat others. With no groups, it notices when validation rows have such copies among the fitted rows. Around a row, the number of rows within
 * a distance r grows as r^D. Two outer neighbours give D, and so the chance of the nearest being as near as it is.
 */
public final class NearCopies {
    private static final int ROWS = 200;
    private static final int INNER = 32;
    private static final int OUTER = 4 * INNER;
    private static final double CHANCE = 0.002;

    /** In many dimensions a slightly nearer row is already unlikely, but it is no copy. */
    private static final double MAX_DISTANCE_SHARE = 0.35;

    private static final double MIN_SHARE = 0.4;

    /** Rows of one group count as one where they are within this share of the typical distance. */
    private static final double SAME_ROW_SHARE = 0.12;

    /** An exact region's cost per row grows with its size, so it makes room for at most this many copies of each row. */
    private static final double MAX_GROWTH = 3;

    private NearCopies() {}

    /** A raw sample of groups, with each set of near-copies as its first row, so that a pilot sees as many cases as rows. */
    static Rows collapsed(Scaler scaler, Rows sample) {
        Rows scaled = scaler.apply(sample);
        double[] scales = scaler.space().unitScales();
        double reach = SAME_ROW_SHARE * Points.typicalDistance(scaler.space(), scales, scaled.head(ROWS * INNER));
        boolean[] copy = new boolean[sample.size()];
        IntStream.range(0, sample.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> Holdout.bucket(sample.hash[i])))
                .forEach((bucket, members) -> {
                    Rows own = scaled.select(
                            members.stream().mapToInt(Integer::intValue).toArray());
                    Points points = new Points(scaler.space(), scales, own.values);
                    float[] squared = new float[points.padded()];
                    for (int i = 0; i < own.size(); i++) {
                        if (!copy[members.get(i)]) {
                            points.squaredDistances(own.values, i * own.width, squared);
                            for (int j = i + 1; j < own.size(); j++) {
                                copy[members.get(j)] |= squared[j] < reach * reach;
                            }
                        }
                    }
                });
        return sample.filter(i -> !copy[i]);
    }

    /** A design that was chosen on collapsed rows, for rows that each come about so many times. */
    static Plan expanded(Plan designed, Settings given, double copies) {
        SharedTuning shared = designed.shared();
        Plan plan = shared == null
                ? designed
                : designed.withShared(new SharedTuning(shared.gamma(), shared.cost() / copies, shared.scales()));
        return given.has(Catalog.REGION_SIZE) || plan.settings().landmarks() > 0
                ? plan
                : plan.withSettings(plan.settings().with(Catalog.REGION_SIZE, (int)
                        (plan.settings().get(Catalog.REGION_SIZE) * Math.min(MAX_GROWTH, copies))));
    }

    /** The warning, if a raw sample calls for it. */
    public static Optional<Message> warning(Plan plan, Rows sample) {
        Holdout holdout = plan.holdout();
        if (holdout.kind() == Holdout.Kind.GROUPS || !holdout.validates() || sample.size() < 2 * OUTER) {
            return Optional.empty();
        }
        Scaler scaler = plan.features().scaler();
        Rows fitted = scaler.apply(holdout.forPlanning(sample));
        Rows heldOut = scaler.apply(
                sample.filter(i -> holdout.validationShare(sample, i) == 1).head(ROWS));
        Points points = new Points(scaler.space(), scaler.space().unitScales(), fitted.values);
        List<double[]> copied = IntStream.range(0, heldOut.size())
                .parallel()
                .mapToObj(i -> neighbours(points, heldOut.row(i))
                        .map(found -> Arrays.stream(found)
                                .mapToDouble(j -> plan.classes() > 0
                                        ? (heldOut.label[i] == fitted.label[j] ? 0 : 1)
                                        : Math.abs(heldOut.label[i] - fitted.label[j]))
                                .toArray()))
                .flatMap(Optional::stream)
                .toList();
        double share = copied.size() / (double) heldOut.size();
        // Categories can make a plain neighbour look like a copy, but only a copy gives the label away.
        boolean sameLabels = 2 * copied.stream().mapToDouble(gaps -> gaps[0]).sum()
                < copied.stream().mapToDouble(gaps -> gaps[1]).sum();
        return points.size() >= OUTER && share > MIN_SHARE && sameLabels
                ? Optional.of(Message.of(
                        String.format(
                                Locale.ROOT,
                                "%.0f%% of the held-out rows are much nearer to a training row than chance would put them. ",
                                100 * share),
                        "If several rows come from one customer or the like, the model will do worse on new ones than its validation says. Name that column in ",
                        OptionName.GROUP,
                        "."))
                : Optional.empty();
    }

    /** The nearest row and the inner neighbour, if the nearest is a near-copy. */
    private static Optional<int[]> neighbours(Points points, double[] row) {
        float[] found = new float[points.padded()];
        points.squaredDistances(row, 0, found);
        double[] nearest = Stats.least(found, points.size(), Math.min(OUTER, points.size()));
        double outer = nearest[nearest.length - 1];
        double inner = nearest[Math.min(INNER, nearest.length) - 1];
        double halfDimension = Math.log(OUTER / (double) INNER) / Math.log(outer / inner);
        // Equal features are a repeated case, as in any table of few values.
        boolean copy = nearest[0] > 0
                && nearest[0] < MAX_DISTANCE_SHARE * MAX_DISTANCE_SHARE * inner
                && outer > inner
                && INNER * Math.pow(nearest[0] / inner, halfDimension) < CHANCE;
        return copy
                ? Optional.of(new int[] {positionOf(found, nearest[0]), positionOf(found, inner)})
                : Optional.empty();
    }

    private static int positionOf(float[] values, double value) {
        int at = 0;
        while (values[at] != value) {
            at++;
        }
        return at;
    }
}
