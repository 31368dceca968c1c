package localsvm.core.global.fit;

import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.linalg.Vectors;

/** Training rows that are few enough for one JVM. */
final class LocalRows implements GlobalRows {
    private static final int MAX_PARTS = 4;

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
        return GlobalRows.folds(seed, GlobalRows.frequent(scaled, scaled.cases(), seed));
    }

    @Override
    public GlobalRows forPlanning(Holdout holdout) {
        return new LocalRows(holdout.forPlanning(scaled), seed);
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
                .map(pass -> sums(pass, kernels, targets, blocks))
                .toList();
    }

    /** The parts depend on the rows alone, and are added in order. */
    private static double[] sums(RowSum pass, List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks) {
        int count = !pass.worthSplitting() || blocks.size() < 2 ? 1 : blocks.size() < 2 * MAX_PARTS ? 2 : MAX_PARTS;
        List<double[]> parts = IntStream.range(0, count)
                .parallel()
                .mapToObj(k -> pass.sums(
                        kernels, targets, blocks.subList(k * blocks.size() / count, (k + 1) * blocks.size() / count)))
                .toList();
        parts.stream().skip(1).forEachOrdered(part -> Vectors.add(1, part, parts.get(0)));
        return parts.get(0);
    }
}
