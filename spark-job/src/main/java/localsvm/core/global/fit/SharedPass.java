package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.Term;
import localsvm.core.simd.Loops;

/** Plain passes of one output's fits, taken together. A row has the same nodes in them all, so each fit gets a vector's lane. */
record SharedPass(List<Pass> passes) implements RowSum {
    /** Past this many coefficients, the tables for all the lanes cost more to fill than the rows do to read. */
    private static final int MAX_COEFFICIENTS = 1 << 16;

    private static final int MIN_PASSES = 3;

    /** The sums of each pass, with those shared that can be. */
    static List<double[]> run(List<Pass> passes, List<AdditiveKernel> kernels, Source rows) {
        List<int[]> groups = passes.stream()
                .mapToInt(Pass::output)
                .distinct()
                .filter(output -> kernels.get(output).size() <= MAX_COEFFICIENTS)
                .mapToObj(output -> IntStream.range(0, passes.size())
                        .filter(k -> passes.get(k).output() == output
                                && passes.get(k).plain())
                        .toArray())
                .filter(group -> group.length >= MIN_PASSES)
                .toList();
        int[] alone = IntStream.range(0, passes.size())
                .filter(k -> groups.stream().allMatch(group -> Arrays.binarySearch(group, k) < 0))
                .toArray();
        List<double[]> results = rows.run(Stream.<RowSum>concat(
                        Arrays.stream(alone).mapToObj(passes::get),
                        groups.stream()
                                .map(group -> new SharedPass(Arrays.stream(group)
                                        .mapToObj(passes::get)
                                        .toList())))
                .toList());
        double[][] sums = new double[passes.size()][];
        for (int k = 0; k < alone.length; k++) {
            sums[alone[k]] = results.get(k);
        }
        for (int g = 0; g < groups.size(); g++) {
            double[] joined = results.get(alone.length + g);
            int[] group = groups.get(g);
            int length = joined.length / group.length;
            for (int k = 0; k < group.length; k++) {
                sums[group[k]] = Arrays.copyOfRange(joined, k * length, (k + 1) * length);
            }
        }
        return List.of(sums);
    }

    @Override
    public boolean worthSplitting() {
        return true;
    }

    /** Those of each pass in turn. */
    @Override
    public double[] sums(List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks) {
        int output = passes.get(0).output();
        AdditiveKernel kernel = kernels.get(output);
        double[][] values = sideBySide(kernel);
        double[][] byNode =
                Arrays.stream(values).map(own -> new double[own.length]).toArray(double[][]::new);
        Segments segments = new Segments();
        double[] byRow = new double[Segments.ROWS * Loops.FITS];
        double weight = 0;
        for (Design block : blocks) {
            List<Segments.Places> places = kernel.terms().stream()
                    .map(term -> Segments.Places.of(block, term))
                    .toList();
            for (int from = 0; from < block.size; from += Segments.ROWS) {
                int count = Math.min(Segments.ROWS, block.size - from);
                Arrays.fill(byRow, 0);
                for (int t = 0; t < values.length; t++) {
                    segments.run(Segments.Loop.INTERPOLATE, places.get(t), from, count, values[t], byRow);
                }
                for (int lane = 0; lane < passes.size(); lane++) {
                    differentiate(block, kernel, targets.get(output), lane, from, count, byRow);
                }
                for (int t = 0; t < values.length; t++) {
                    segments.run(Segments.Loop.DISTRIBUTE, places.get(t), from, count, byNode[t], byRow);
                }
            }
            weight += Stats.sum(block.weight);
        }
        return byCoefficient(kernel, weight, byNode);
    }

    /** By term, the values at each node in each fit. */
    private double[][] sideBySide(AdditiveKernel kernel) {
        List<double[][]> byFit =
                passes.stream().map(pass -> kernel.values(pass.coefficients())).toList();
        double[][] values = new double[kernel.terms().size()][];
        for (int t = 0; t < values.length; t++) {
            values[t] = new double[(byFit.get(0)[t].length + 1) * Loops.FITS];
            for (int lane = 0; lane < byFit.size(); lane++) {
                double[] own = byFit.get(lane)[t];
                for (int node = 0; node < own.length; node++) {
                    values[t][node * Loops.FITS + lane] = own[node];
                }
            }
        }
        return values;
    }

    /** Turns one fit's scores into weighted slopes. */
    private void differentiate(
            Design block, AdditiveKernel kernel, Target target, int lane, int from, int count, double[] byRow) {
        double[] weight = block.weights(kernel);
        int fit = passes.get(lane).fit();
        for (int i = from, at = lane; i < from + count; i++, at += Loops.FITS) {
            byRow[at] = CrossFitting.trains(fit, block.fold[i])
                    ? weight[i] * target.slope(block.label[i], kernel.centre(), kernel.scale(), byRow[at])
                    : 0;
        }
    }

    private double[] byCoefficient(AdditiveKernel kernel, double weight, double[][] byNode) {
        double[] sums = new double[passes.size() * (1 + kernel.size())];
        int from = 0;
        for (int lane = 0; lane < passes.size(); lane++) {
            sums[from++] = weight;
            for (int t = 0; t < byNode.length; t++) {
                Term term = kernel.terms().get(t);
                double[] own = new double[byNode[t].length / Loops.FITS];
                for (int node = 0; node < own.length; node++) {
                    own[node] = byNode[t][node * Loops.FITS + lane];
                }
                term.addProjected(own, sums, from);
                from += term.size();
            }
        }
        return sums;
    }
}
