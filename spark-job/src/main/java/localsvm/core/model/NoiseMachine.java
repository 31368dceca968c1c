package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Scaler;
import localsvm.core.global.MonotoneRule;
import localsvm.core.global.Term;

/**
 * How large a regression's errors are at a row, which sets the width of its interval. The logarithm of that noise level is an additive
 * machine of the row's features and its prediction.
 *
 * @param terms over {@link Inputs}; they need no basis, since nothing solves them again
 * @param values by term, as {@link Term#values}
 * @param skew an interval reaches 1 − skew times as far down, and 1 + skew times as far up, as a symmetric one
 */
public record NoiseMachine(Inputs inputs, double constant, List<Term> terms, double[][] values, double skew)
        implements Serializable {
    /** Keeps a level, and a residual over it, finite. */
    private static final double MAX_LOG = 300;

    /** The point that the terms read: the scaled numbers, the prediction less a centre and over a scale, and the categories. */
    public record Inputs(double centre, double scale) implements Serializable {
        /** Under monotone rules an interval's ends must rise with the prediction, so its width sees neither that nor their numbers. */
        public double[] of(FeatureMap features, double[] raw, double prediction) {
            Scaler scaler = features.scaler();
            int numbers = features.axes();
            double[] point = new double[raw.length + 1];
            scaler.apply(raw, 0, point, 0);
            System.arraycopy(point, numbers, point, numbers + 1, raw.length - numbers);
            List<MonotoneRule> rules =
                    features.global() == null ? List.of() : features.global().rules();
            point[numbers] = rules.isEmpty() ? Scaler.scaled(prediction, centre, scale) : 0;
            rules.forEach(rule -> point[rule.coordinate()] = 0);
            return point;
        }
    }

    /** The noise level at a feature vector with the given prediction. */
    public double at(FeatureMap features, double[] raw, double prediction) {
        float[] point = Stats.narrowed(inputs.of(features, raw, prediction));
        double sum = constant;
        for (int t = 0; t < values.length; t++) {
            sum += terms.get(t).at(values[t], point, 0);
        }
        return Math.exp(Stats.clamp(sum, -MAX_LOG, MAX_LOG));
    }

    /** The held-out rows whose features a sample holds, each with its noise level as its last score. */
    public LabelledScores onRowsIn(FeatureMap features, Rows sample, LabelledScores heldOut) {
        LabelledScores known = heldOut.among(sample, heldOut.size());
        Rows raw = known.rowsIn(sample);
        return known.withNoise(i -> at(features, raw.row(i), known.scores()[i][0]));
    }

    /** With each noise level raised to a power, and another skew. */
    public NoiseMachine shaped(double power, double fittedSkew) {
        double[][] raised = Arrays.stream(values)
                .map(own ->
                        Arrays.stream(own).map(value -> (float) (power * value)).toArray())
                .toArray(double[][]::new);
        return new NoiseMachine(inputs, power * constant, terms, raised, fittedSkew);
    }
}
