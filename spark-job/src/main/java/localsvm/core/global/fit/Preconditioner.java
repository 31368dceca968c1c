package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Term;
import org.jspecify.annotations.Nullable;

/** An approximate inverse of one output's Hessian: by term, and across the smaller terms where the pass gave that. */
public final class Preconditioner implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int[] starts;
    private final List<BlockHessian> blocks = new ArrayList<>();
    private final @Nullable JointHessian joint;

    /** From the sums of a pass that asked for curvature. */
    Preconditioner(AdditiveKernel kernel, double[] sums) {
        double ridge = 2 * kernel.lambda() * sums[0];
        starts = kernel.starts();
        int from = 1 + kernel.size();
        for (Term term : kernel.terms()) {
            int to = from + BlockHessian.productCount(term);
            blocks.add(new BlockHessian(term, Arrays.copyOfRange(sums, from, to), ridge));
            from = to;
        }
        joint = from < sums.length ? new JointHessian(kernel, sums, from, ridge) : null;
    }

    /** The number of parts, each of which would explain all that it shares with the others. */
    int parts() {
        return blocks.size() - (joint == null ? 0 : joint.termCount() - 1);
    }

    public double[] solve(double[] vector) {
        double[] solved = vector.clone();
        for (int t = 0; t < blocks.size(); t++) {
            blocks.get(t).solveInPlace(solved, starts[t]);
        }
        if (joint != null) {
            joint.solve(vector, solved);
        }
        return solved;
    }
}
