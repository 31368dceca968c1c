package localsvm.core.metric;

import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.features.AdditiveTrend;
import localsvm.core.features.Curve;
import localsvm.core.linalg.Cholesky;

/**
 * Fits an {@link AdditiveTrend} by backfitting a Huber regression. Each number gets a free
 * slope, plus bends that a random-walk penalty keeps small. Each category's effect is shrunk towards 0.
 */
final class AdditiveFit {
    private static final int SWEEPS = 12;
    private static final double HUBER_IN_SD = 2;
    /** The penalties, in rows' worth of evidence. */
    private static final double BEND_PENALTY = 10;

    private static final double CATEGORY_PENALTY = 15;

    private final Rows rows;
    private final Space space;
    private final double[][] knots;
    private final double[][] position;
    private final double[][] bends;
    private final double[] slopes;
    private final double[][] tables;
    private final double[] fitted;
    private final double[] weight;
    private final double[] residual;
    private double intercept;

    private AdditiveFit(Rows rows, Space space, double[][] knots) {
        this.rows = rows;
        this.space = space;
        this.knots = knots;
        position = new double[space.numeric()][rows.size()];
        bends = new double[space.numeric()][];
        for (int j = 0; j < space.numeric(); j++) {
            bends[j] = new double[knots[j].length];
            for (int i = 0; i < rows.size(); i++) {
                position[j][i] = Curve.position(knots[j], rows.value(i, j));
            }
        }
        slopes = new double[space.numeric()];
        tables = Arrays.stream(space.levels())
                .mapToObj(levels -> new double[levels + 1])
                .toArray(double[][]::new);
        fitted = new double[rows.size()];
        weight = new double[rows.size()];
        residual = new double[rows.size()];
        intercept = Stats.median(rows.label);
        Arrays.fill(fitted, intercept);
    }

    static AdditiveTrend fit(Rows scaled, Space space, double[][] knots) {
        return new AdditiveFit(scaled, space, knots).run();
    }

    private AdditiveTrend run() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            linearise();
            double[] before = residual.clone();
            for (int j = 0; j < space.numeric(); j++) {
                fitLine(j);
            }
            for (int j = 0; j < space.numeric() && sweep >= SWEEPS / 4; j++) {
                fitBends(j);
            }
            for (int c = 0; c < tables.length; c++) {
                fitTable(c);
            }
            Arrays.setAll(fitted, i -> fitted[i] + before[i] - residual[i]);
        }
        Curve[] curves = new Curve[space.numeric()];
        for (int j = 0; j < curves.length; j++) {
            for (int k = 0; k < knots[j].length; k++) {
                bends[j][k] += slopes[j] * knots[j][k];
            }
            curves[j] = new Curve(knots[j], bends[j]);
        }
        return new AdditiveTrend(intercept, curves, tables);
    }

    /** The weighted least-squares problem of the next step. A wild label's weight falls as fast as its residual grows. */
    private void linearise() {
        double meanWeight = rows.totalWeight() / rows.size();
        Arrays.setAll(residual, i -> rows.label[i] - fitted[i]);
        double corner = HUBER_IN_SD * Stats.positiveSpread(residual, 0);
        Arrays.setAll(weight, i -> Math.min(1, corner / Math.abs(residual[i])) * rows.weight[i] / meanWeight);
    }

    private void fitLine(int j) {
        double[] x = rows.column(j);
        double total = 0;
        double meanX = 0;
        double meanResidual = 0;
        for (int i = 0; i < x.length; i++) {
            x[i] = Stats.clamp(x[i], knots[j][0], knots[j][knots[j].length - 1]);
            total += weight[i];
            meanX += weight[i] * x[i];
            meanResidual += weight[i] * residual[i];
        }
        meanX /= total;
        meanResidual /= total;
        double covariance = 0;
        double variance = 0;
        for (int i = 0; i < x.length; i++) {
            covariance += weight[i] * (x[i] - meanX) * residual[i];
            variance += weight[i] * (x[i] - meanX) * (x[i] - meanX);
        }
        // A two-valued feature is a category in all but name, and is shrunk like one.
        double range = knots[j][knots[j].length - 1] - knots[j][0];
        double penalty = knots[j].length == 2 ? CATEGORY_PENALTY * range * range : 0;
        double change =
                knots[j].length > 1 && variance > 0 ? (covariance - penalty * slopes[j]) / (variance + penalty) : 0;
        slopes[j] += change;
        intercept += meanResidual - change * meanX;
        for (int i = 0; i < x.length; i++) {
            residual[i] -= meanResidual + change * (x[i] - meanX);
        }
    }

    private void fitBends(int j) {
        int count = knots[j].length;
        if (count < 3) {
            return;
        }
        double[][] normal = new double[count][count];
        double[] gradient = new double[count];
        for (int i = 0; i < residual.length; i++) {
            int k = Math.min((int) position[j][i], count - 2);
            double right = position[j][i] - k;
            double left = 1 - right;
            normal[k][k] += weight[i] * left * left;
            normal[k][k + 1] += weight[i] * left * right;
            normal[k + 1][k + 1] += weight[i] * right * right;
            gradient[k] += weight[i] * left * residual[i];
            gradient[k + 1] += weight[i] * right * residual[i];
        }
        for (int k = 0; k + 1 < count; k++) {
            normal[k][k] += BEND_PENALTY;
            normal[k][k + 1] -= BEND_PENALTY;
            normal[k + 1][k + 1] += BEND_PENALTY;
            gradient[k] += BEND_PENALTY * (bends[j][k + 1] - bends[j][k]);
            gradient[k + 1] -= BEND_PENALTY * (bends[j][k + 1] - bends[j][k]);
        }
        double[] change = new Cholesky(normal, 1e-9).solve(gradient);
        Arrays.setAll(bends[j], k -> bends[j][k] + change[k]);
        for (int i = 0; i < residual.length; i++) {
            residual[i] -= Curve.interpolate(change, position[j][i]);
        }
    }

    private void fitTable(int c) {
        double[] table = tables[c];
        double[] categories = rows.column(space.numeric() + c);
        double[] sum = new double[table.length];
        double[] evidence = new double[table.length];
        for (int i = 0; i < residual.length; i++) {
            sum[(int) categories[i]] += weight[i] * residual[i];
            evidence[(int) categories[i]] += weight[i];
        }
        double[] change = new double[table.length];
        Arrays.setAll(change, k -> (sum[k] - CATEGORY_PENALTY * table[k]) / (evidence[k] + CATEGORY_PENALTY));
        Arrays.setAll(table, k -> table[k] + change[k]);
        for (int i = 0; i < residual.length; i++) {
            residual[i] -= change[(int) categories[i]];
        }
    }
}
