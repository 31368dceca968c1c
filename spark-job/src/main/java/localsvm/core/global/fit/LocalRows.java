package localsvm.core.global.fit;

import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;

/** Training rows that are few enough for one JVM. */
record LocalRows(Rows scaled, long seed) implements GlobalRows {
    @Override
    public long copies() {
        return scaled.totalCopies();
    }

    @Override
    public double weight() {
        return scaled.totalWeight();
    }

    @Override
    public CrossFitting folds() {
        return GlobalRows.folds(seed, GlobalRows.frequent(scaled, seed));
    }

    @Override
    public RowSum.Source source(List<AdditiveKernel> kernels, List<Target> targets, CrossFitting folds) {
        List<Design> blocks = GlobalRows.designs(scaled, folds).parallelStream()
                .map(block -> block.preparedFor(kernels))
                .toList();
        return passes -> passes.parallelStream()
                .map(pass -> pass.sums(kernels, targets, blocks))
                .toList();
    }
}
