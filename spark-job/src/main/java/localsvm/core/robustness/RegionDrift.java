package localsvm.core.robustness;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.model.GlobalShift;
import localsvm.core.model.LabelScale;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.simd.Loops;

/**
 * How one region's machine fares on new rows Q, and how far training on them would move it:
 * ‖f_Q − f‖ ≤ ‖2λf + E_Q hΦ‖ / (2λ), with h a subgradient of the loss at f.
 */
public final class RegionDrift {
    /**
     * How one region fares on its new rows.
     *
     * @param loss the mean bounded loss, as the validation loss is measured
     * @param standardError of that mean
     * @param bound the most that a prediction would move, in the label's units; NaN for an unbounded kernel
     */
    public record Result(int region, long rows, double weight, double loss, double standardError, double bound)
            implements Serializable {}

    private final Space space;
    private final Objective objective;
    private final LocalMachine machine;
    private final double[] weightedNorms;
    private long rows;
    private double weight;
    private double squaredWeight;
    private double loss;
    private double squaredLoss;

    public RegionDrift(Plan plan, LocalMachine machine) {
        space = plan.space();
        objective = plan.objective();
        this.machine = machine;
        weightedNorms = new double[objective.mainOutputs()];
    }

    /** Adds mapped rows of the region. A batch costs the square of its rows; the mean of the batches' norms is a bound. */
    public void add(Rows batch) {
        LabelScale scale = machine.plan().labelScale();
        int support = machine.supportRows().length;
        int outputs = weightedNorms.length;
        double[][] gradient = new double[outputs][Loops.padded(support + batch.size())];
        double[] values = new double[objective.outputs() + 1];
        for (int i = 0; i < batch.size(); i++) {
            machine.evaluate(batch.values, i * batch.width, values);
            double rowLoss = 0;
            for (int output = 0; output < outputs; output++) {
                double label = objective.label(batch, i, output, scale);
                double score = objective.task().scoreOffset(batch.offset(i, output)) + scale.scaled(values[output]);
                rowLoss += objective.boundedLoss(output, label, score, scale) / outputs;
                gradient[output][support + i] =
                        -batch.weight[i] * objective.loss().negativeGradient(label, score);
            }
            loss += batch.weight[i] * rowLoss;
            squaredLoss += batch.weight[i] * rowLoss * rowLoss;
            squaredWeight += batch.weight[i] * batch.weight[i] / batch.copies[i];
        }
        double total = batch.totalWeight();
        for (int output = 0; output < outputs; output++) {
            for (int k = 0; k < support; k++) {
                gradient[output][k] = total * 2 * machine.plan().lambdas()[output] * machine.coefficients()[output][k];
            }
        }
        double[] landmarks = machine.plan().landmarks();
        if (landmarks == null) {
            addNorms(batch, gradient);
        } else {
            addLandmarkNorms(
                    new LandmarkMatrix(
                            space,
                            batch,
                            landmarks,
                            machine.plan().scales(),
                            machine.plan().kernel()),
                    gradient);
        }
        rows += batch.totalCopies();
        weight += total;
    }

    private void addNorms(Rows batch, double[][] coefficients) {
        float[] vectors = machine.vectors();
        double[] values = new double[vectors.length + batch.values.length];
        Arrays.setAll(values, k -> k < vectors.length ? vectors[k] : batch.values[k - vectors.length]);
        Points points = new Points(space, machine.plan().scales(), values);
        float[] row = new float[points.padded()];
        double[] squared = new double[coefficients.length];
        for (int i = 0; i < points.size(); i++) {
            machine.plan().kernel().row(points, values, i * batch.width, row);
            for (int output = 0; output < squared.length; output++) {
                squared[output] += coefficients[output][i] * Scratch.get().dot(row, coefficients[output]);
            }
        }
        Arrays.setAll(weightedNorms, output -> weightedNorms[output] + Math.sqrt(Math.max(0, squared[output])));
    }

    private void addLandmarkNorms(LandmarkMatrix matrix, double[][] coefficients) {
        int support = machine.supportRows().length;
        for (int output = 0; output < coefficients.length; output++) {
            double[] own = matrix.features().weights(coefficients[output]);
            double[] ofRows =
                    matrix.weights(Arrays.copyOfRange(coefficients[output], support, support + matrix.size()));
            Arrays.setAll(own, k -> own[k] + ofRows[k]);
            weightedNorms[output] += Math.sqrt(Linearisation.squaredNorm(own));
        }
    }

    /** With no rows, the loss and the bound are NaN. The offsets move by at most {@code offsetShift}. */
    public Result result(int region, double offsetShift) {
        RegionPlan plan = machine.plan();
        double mean = loss / weight;
        double error = Math.sqrt(Math.max(0, squaredLoss / weight - mean * mean) * squaredWeight) / weight;
        double norm = weightedNorms[Stats.argMax(weightedNorms)] / weight;
        return new Result(
                region,
                rows,
                weight,
                mean,
                error,
                plan.kernel().type().radial()
                        ? plan.labelScale().scale() * norm / (2 * plan.lambdas()[0])
                                + GlobalShift.withResponse(
                                        objective.loss(), plan.labelScale().scale(), plan.lambdas()[0], offsetShift)
                        : Double.NaN);
    }
}
