package localsvm.core.tuning;

import java.util.Arrays;
import localsvm.core.kernel.Kernel;

/** One point of a region's search. */
record Candidate(Kernel kernel, double[] scales, double lambda) {
    Candidate withLambda(double newLambda) {
        return new Candidate(kernel, scales, newLambda);
    }

    boolean sharesMatrixWith(Candidate other) {
        return kernel.equals(other.kernel) && Arrays.equals(scales, other.scales);
    }
}
