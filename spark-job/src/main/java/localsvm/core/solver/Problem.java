package localsvm.core.solver;

import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.loss.Loss;

/**
 * Minimise (1/n) Σ weight[i] · L(label[i], offset[i] + f(xᵢ)) + λ‖f‖², where n is the total weight. A row of weight 0 is
 * held out: it has no say, and gets its score for free.
 */
public record Problem(Loss loss, double[] label, double[] offset, double[] weight, double lambda) {
    /** With no offsets. */
    public Problem(Loss loss, double[] label, double[] weight, double lambda) {
        this(loss, label, new double[label.length], weight, lambda);
    }

    /** With more added to each offset. */
    public Problem shifted(double[] more) {
        return new Problem(
                loss,
                label,
                IntStream.range(0, more.length)
                        .mapToDouble(i -> offset[i] + more[i])
                        .toArray(),
                weight,
                lambda);
    }

    public Problem withWeight(double[] newWeight) {
        return new Problem(loss, label, offset, newWeight, lambda);
    }

    /** Solves from a start whose scores belong to this matrix; it need not be feasible. */
    public Solution solve(Gram gram, Solution start, Stopping stopping) {
        return gram instanceof LandmarkMatrix landmarks
                ? LandmarkSolver.solve(landmarks, this, start, stopping)
                : DualSolver.solve((KernelMatrix) gram, this, start, stopping);
    }

    /** Row i's residual, in which its loss is written, where f has the given value. */
    double residual(int i, double score) {
        return loss.target(label[i]) - offset[i] - score;
    }

    /** The duality gap at the given dual variables and their scores. */
    double gap(double[] dual, double[] scores, double totalWeight) {
        double sum = 0;
        for (int i = 0; i < label.length; i++) {
            if (weight[i] > 0) {
                sum += weight[i] * loss.gap(label[i], dual[i], residual(i, scores[i]));
            }
        }
        return sum == 0 ? 0 : Math.max(0, sum / totalWeight);
    }

    /** The gap at which a solve may stop, where it now has the given one. */
    double goal(Stopping stopping, double gap, double[] dual, double[] scores, double totalWeight) {
        if (gap <= stopping.leastGoal() || !stopping.certified()) {
            return stopping.leastGoal();
        }
        double objective = 0;
        for (int i = 0; i < label.length; i++) {
            if (weight[i] > 0) {
                // λ‖f‖² is Σ λαᵢf(xᵢ), and λαᵢ is half the row's share of the weight times its dual variable.
                objective += weight[i] * (loss.shifted(label[i], offset[i] + scores[i]) + dual[i] * scores[i] / 2);
            }
        }
        // The minimum lies in [objective − gap, objective]. A positive objective is a bad start, not a large scale.
        return Math.min(stopping.cap(), stopping.tolerance() * Math.max(1, -objective / totalWeight));
    }

    /** With other weights, and the same cost for each unit of weight. */
    public Problem withWeightAtSameCost(double[] others) {
        return new Problem(loss, label, offset, others, lambda * Stats.sum(weight) / Stats.sum(others));
    }
}
