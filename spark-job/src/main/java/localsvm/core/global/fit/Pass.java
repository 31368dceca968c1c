package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.Term;
import org.jspecify.annotations.Nullable;

/**
 * What one step of one fit needs from the rows: Σ weight · slope · Φ at some coefficients, and now and then what a
 * {@link Preconditioner} is made from.
 *
 * @param around if given, the loss is replaced by the quadratic part of its expansion at these coefficients
 */
public record Pass(int output, int fit, double[] coefficients, double @Nullable [] around, Curvature wanted)
        implements RowSum {
    /** How much of the Hessian a pass sums. */
    public enum Curvature {
        NONE,
        BY_TERM,
        JOINT
    }

    /** Whether it asks for the loss's own slopes, and nothing else. */
    boolean plain() {
        return around == null && wanted == Curvature.NONE;
    }

    /** The total weight, the sum by coefficient, and then any curvature. */
    @Override
    public double[] sums(List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks) {
        boolean withProducts = wanted != Curvature.NONE;
        List<double[]> curvatures = new ArrayList<>();
        AdditiveKernel kernel = kernels.get(output);
        List<Term> terms = kernel.terms();
        double[][] values = kernel.values(coefficients);
        double[][] base = around == null ? null : kernel.values(around);
        double[][] byNode = Arrays.stream(values).map(v -> new double[v.length]).toArray(double[][]::new);
        double[][] products = terms.stream()
                .map(term -> new double[withProducts ? BlockHessian.productCount(term) : 0])
                .toArray(double[][]::new);
        double[] sums = new double
                [1
                        + kernel.size()
                        + Arrays.stream(products).mapToInt(p -> p.length).sum()];
        for (Design block : blocks) {
            double[] slope = block.scores(kernel, values);
            double[] curvature = base == null ? new double[block.size] : block.scores(kernel, base);
            differentiate(block, kernel, targets.get(output), slope, curvature);
            for (int t = 0; t < terms.size(); t++) {
                block.addByNode(terms.get(t), slope, byNode[t]);
                if (withProducts) {
                    block.addProducts(terms.get(t), curvature, products[t]);
                }
            }
            if (wanted == Curvature.JOINT) {
                curvatures.add(curvature);
            }
            sums[0] += Arrays.stream(block.weight).sum();
        }
        int from = 1;
        int productsFrom = 1 + kernel.size();
        for (int t = 0; t < terms.size(); t++) {
            terms.get(t).addProjected(byNode[t], sums, from);
            from += terms.get(t).size();
            System.arraycopy(products[t], 0, sums, productsFrom, products[t].length);
            productsFrom += products[t].length;
        }
        return wanted == Curvature.JOINT
                ? DoubleStream.concat(Arrays.stream(sums), Arrays.stream(JointHessian.sums(kernel, blocks, curvatures)))
                        .toArray()
                : sums;
    }

    /** Turns the scores into weighted slopes, and the scores of the expansion's point into weighted curvatures. */
    private void differentiate(Design block, AdditiveKernel kernel, Target target, double[] slope, double[] curvature) {
        double[] weight = block.weights(kernel);
        double centre = kernel.centre();
        double scale = kernel.scale();
        for (int i = 0; i < block.size; i++) {
            double label = block.label[i];
            double g = slope[i];
            if (!CrossFitting.trains(fit, block.fold[i])) {
                slope[i] = 0;
                curvature[i] = 0;
            } else if (around != null) {
                curvature[i] = weight[i] * target.curvature(label, centre, scale, curvature[i]);
                slope[i] = -curvature[i] * g;
            } else {
                double own = target.slope(label, centre, scale, g);
                slope[i] = weight[i] * own;
                curvature[i] =
                        wanted != Curvature.NONE ? weight[i] * target.stepCurvature(label, centre, scale, g, own) : 0;
            }
        }
    }
}
