package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import org.jspecify.annotations.Nullable;

/** One output's loss on the sample as a log likelihood in the rows' scores, which says how much evidence each row gives a {@link Backfit}. */
final class Likelihood {
    /** The label scale as a share of the residuals' spread, as in a region. */
    private static final double SCALE_IN_SD = 0.5;

    private static final double MIN_SPREAD = 0.02;

    private static final int CAUTIOUS_SWEEPS = 2;

    private final Design rows;
    private final Target target;
    private final double[] weight;
    private final long[] cases;
    private final int[] heldOut;
    private final @Nullable DesignEffect designEffect;
    private final double centre;

    /** Scores and deviations are in this unit, while the loss's own scale follows the residuals. */
    private final double unit;

    private final double[] scores;
    private final double[] slope;
    private final double[] curvature;
    private double scale;
    private double dispersion = 1;
    private double rowsPerUnit = 1;

    /** @param weight scaled to a mean of 1 for each of the rows' cases */
    Likelihood(
            Design rows,
            Target target,
            double[] weight,
            long[] cases,
            int[] heldOut,
            @Nullable DesignEffect designEffect) {
        this.designEffect = designEffect;
        this.rows = rows;
        this.target = target;
        this.weight = weight;
        this.cases = cases;
        this.heldOut = heldOut;
        scores = new double[rows.size];
        slope = new double[rows.size];
        curvature = new double[rows.size];
        if (target.regresses()) {
            centre = Stats.quantile(rows.label, weight, 0.5);
            unit = Stats.positiveSpread(rows.label, centre);
        } else if (target.rate()) {
            centre = Math.log(IntStream.range(0, rows.size)
                                    .mapToDouble(i -> weight[i] * target.aim(rows.label[i]))
                                    .sum()
                            / Stats.sum(weight)
                    + 1e-9);
            unit = 1;
        } else {
            double positive = IntStream.range(0, rows.size)
                    .mapToDouble(i -> target.aim(rows.label[i]) > 0 ? weight[i] : 0)
                    .sum();
            centre = Math.log((positive + 0.5) / (Math.max(0, Stats.sum(weight) - positive) + 0.5));
            unit = 1;
        }
        scale = unit;
    }

    /** Sets each row's slope and curvature, after so many sweeps. With {@code holdOut} the first fold is left out, and sets a regression's scale. */
    void linearise(boolean holdOut, int sweeps) {
        if (target.regresses() && holdOut) {
            double[] residuals = Arrays.stream(heldOut)
                    .mapToDouble(i -> rows.label[i] - centre - unit * scores[i])
                    .toArray();
            scale = SCALE_IN_SD * Math.max(MIN_SPREAD * unit, Stats.spread(residuals, 0));
        }
        double ratio = unit / scale;
        IntStream.range(0, rows.size).parallel().forEach(i -> {
            slope[i] = target.slope(rows.label[i], centre, scale, ratio * scores[i]);
            curvature[i] = target.stepCurvature(rows.label[i], centre, scale, ratio * scores[i], slope[i]);
        });
        if (target.regresses() && holdOut) {
            double squares = Arrays.stream(heldOut)
                    .mapToDouble(i -> ofOneCase(i) * slope[i] * slope[i])
                    .sum();
            dispersion = Math.max(
                    0.01,
                    squares
                            / Arrays.stream(heldOut)
                                    .mapToDouble(i -> ofOneCase(i) * curvature[i])
                                    .sum());
        }
        if (target.rate()) {
            weighRates(sweeps);
        }
        rowsPerUnit = (designEffect == null ? 1 : designEffect.of(slope)) * (target.rate() ? 1 : unevenness());
        for (int i = 0; i < rows.size; i++) {
            double factor = holdOut && rows.fold[i] == 0 ? 0 : weight[i] * ratio / (dispersion * rowsPerUnit);
            // Where the loss is flat and the row is wrong, a floor keeps the step finite.
            curvature[i] = factor
                    * ratio
                    * (target.regresses() || target.rate()
                            ? curvature[i]
                            : Math.max(curvature[i], Math.abs(slope[i]) / 4));
            slope[i] *= factor;
        }
    }

    private double ofOneCase(int i) {
        return weight[i] / (double) cases[i];
    }

    /** A heavy row is still one draw. This is the variance of the weighted slopes' sum over what as many rows would give: Σ w²s² / Σ ws². */
    private double unevenness() {
        double asDrawn = Double.MIN_NORMAL;
        double asRows = Double.MIN_NORMAL;
        for (int i = 0; i < rows.size; i++) {
            double squared = weight[i] * slope[i] * slope[i];
            asDrawn += ofOneCase(i) * squared;
            asRows += squared;
        }
        return asDrawn / asRows;
    }

    /** Once the first sweeps have come near, the expected curvature says how much each row knows. */
    private void weighRates(int sweeps) {
        if (sweeps >= CAUTIOUS_SWEEPS) {
            Arrays.setAll(curvature, i -> target.expectedCurvature(centre + scores[i]));
        }
        double squares = Arrays.stream(heldOut)
                .mapToDouble(i -> ofOneCase(i) * weight[i] * slope[i] * slope[i])
                .sum();
        dispersion = Math.max(
                0.01,
                squares
                        / Arrays.stream(heldOut)
                                .mapToDouble(i -> weight[i] * curvature[i])
                                .sum());
    }

    /** Adds to the scores. The slopes follow to first order. */
    void move(double[] change) {
        for (int i = 0; i < change.length; i++) {
            scores[i] += change[i];
            slope[i] -= curvature[i] * change[i];
        }
    }

    double centre() {
        return centre;
    }

    double[] slope() {
        return slope;
    }

    double[] curvature() {
        return curvature;
    }

    double[] scores() {
        return scores.clone();
    }

    /** The held-out rows' summed loss at the given scores, under the present scale. */
    double heldOutLoss(double[] at) {
        return Arrays.stream(heldOut)
                .mapToDouble(i -> weight[i] * target.boundedLoss(rows.label[i], centre, scale, unit / scale * at[i]))
                .sum();
    }

    double unit() {
        return unit;
    }

    double scale() {
        return scale;
    }

    /** The λ of a standard normal prior on each coefficient, for data of so many rows. */
    double lambda(double allRows) {
        return dispersion * rowsPerUnit / (2 * allRows);
    }
}
