package localsvm.core.global.fit;

import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;

/** Training rows that are few enough for one JVM. */
final class LocalRows implements GlobalRows {
    private final Rows scaled;
    private final long seed;
    /** Kept between sources, which all have the same folds and terms. */
    private List<Design> designs = List.of();

    LocalRows(Rows scaled, long seed) {
        this.scaled = scaled;
        this.seed = seed;
    }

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
        if (designs.isEmpty()) {
            designs = GlobalRows.designs(scaled, folds);
        }
        List<Design> blocks = designs.parallelStream()
                .map(block -> block.preparedFor(kernels))
                .toList();
        return passes -> passes.parallelStream()
                .map(pass -> pass.sums(kernels, targets, blocks))
                .toList();
    }
}
