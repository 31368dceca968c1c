package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import localsvm.core.solver.Solution;

/**
 * A candidate, solved on the first few folds.
 *
 * @param solutions by fold, then by output
 * @param losses each fold's weighted sum of search losses on its held-out rows
 */
record Trial(Candidate candidate, List<Solution[]> solutions, double[] losses) {
    int folds() {
        return solutions.size();
    }

    /** The summed loss of the first folds. */
    double loss(int folds) {
        return Arrays.stream(losses, 0, folds).sum();
    }

    boolean converged() {
        return solutions.stream().flatMap(Arrays::stream).allMatch(Solution::converged);
    }
}
