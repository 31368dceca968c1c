package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.List;
import localsvm.core.global.AdditiveKernel;

/** Something that is summed over the training rows, wherever they are. */
public interface RowSum extends Serializable {
    /** Its part from some blocks. */
    double[] sums(List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks);

    /** Whether it comes with too few others to fill the cores, so that rows in one JVM are better taken in parts. */
    default boolean worthSplitting() {
        return false;
    }

    /** All the training rows. The sums must not depend on how they are stored. */
    interface Source {
        /** For each, {@link #sums} over all the blocks. */
        List<double[]> run(List<? extends RowSum> sums);
    }
}
