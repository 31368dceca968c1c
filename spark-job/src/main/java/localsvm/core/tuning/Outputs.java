package localsvm.core.tuning;

import java.util.Arrays;
import java.util.function.IntFunction;
import localsvm.core.data.Rows;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;

/**
 * A run of an objective's outputs, with their labels in one region. Classes that the region lacks all have the same
 * labels, so with no offsets one solve serves them all.
 */
final class Outputs {
    private final int first;
    private final Objective objective;
    private final double[][] labels;
    private final double[][] offsets;
    private final int[] twin;

    Outputs(Objective objective, Rows rows, LabelScale scale, int first, int count) {
        this.objective = objective;
        this.first = first;
        labels = new double[count][];
        offsets = new double[count][];
        twin = new int[count];
        int absent = -1;
        for (int k = 0; k < count; k++) {
            labels[k] = objective.labels(rows, first + k, scale);
            offsets[k] = objective.scoreOffsets(rows, first + k);
            boolean lacking = objective.mainOutputs() > rows.offsets
                    && Arrays.stream(labels[k]).allMatch(y -> y < 0);
            absent = lacking && absent < 0 ? k : absent;
            twin[k] = lacking ? absent : k;
        }
    }

    int count() {
        return labels.length;
    }

    double[] labels(int k) {
        return labels[k];
    }

    double[] offsets(int k) {
        return offsets[k];
    }

    int output(int k) {
        return first + k;
    }

    Problem problem(int k, double[] weight, double lambda) {
        return new Problem(objective.loss(first + k), labels[k], offsets[k], weight, lambda);
    }

    /** Runs {@code solve} once for each distinct output. */
    Solution[] solveEach(IntFunction<Solution> solve) {
        Solution[] solutions = new Solution[count()];
        for (int k = 0; k < solutions.length; k++) {
            solutions[k] = twin[k] < k ? solutions[twin[k]] : solve.apply(k);
        }
        return solutions;
    }
}
