package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.List;
import localsvm.core.global.AdditiveKernel;

/** Something that is summed over the training rows, wherever they are. */
public interface RowSum extends Serializable {
    /** Its part from some blocks. */
    double[] sums(List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks);

    /** All the training rows. The sums must not depend on how they are stored. */
    interface Source {
        /** For each, {@link #sums} over all the blocks. */
        List<double[]> run(List<? extends RowSum> sums);
    }
}
