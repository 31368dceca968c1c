package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;
import org.jspecify.annotations.Nullable;

/** Solves candidates loosely on a region's folds. All folds and outputs share one kernel matrix. */
final class CrossValidation {
    private static final double FIRST_TOLERANCE = 3e-3;
    private static final double MIN_TOLERANCE = 3e-4;
    private static final double TOLERANCE_SHARE = 0.02;
    private static final int MAX_PASSES = 30;

    /** Large regions are for noisy data, where candidates differ by little. */
    private static final double LANDMARK_TOLERANCE_SHARE = 0.002;

    private final Gram matrix;
    private final Objective objective;
    private final Outputs outputs;
    private final LabelScale scale;
    private final Folds folds;
    private final Rows rows;
    private final double closeness;
    private final double totalWeight;
    private final Runnable checkCancelled;

    CrossValidation(
            Gram matrix,
            Objective objective,
            Outputs outputs,
            LabelScale scale,
            Folds folds,
            Rows rows,
            double closeness,
            Runnable checkCancelled) {
        this.closeness = closeness;
        this.rows = rows;
        this.matrix = matrix;
        this.objective = objective;
        this.outputs = outputs;
        this.scale = scale;
        this.folds = folds;
        this.checkCancelled = checkCancelled;
        totalWeight = rows.totalWeight();
    }

    /** The same folds, under another matrix of the rows. */
    CrossValidation on(Gram other) {
        return new CrossValidation(other, objective, outputs, scale, folds, rows, closeness, checkCancelled);
    }

    /** Solves the first fold, starting from a nearby trial if there is one. */
    Trial begin(Candidate candidate, @Nullable Trial near) {
        return extend(new Trial(candidate, List.of(), new double[0]), 1, near);
    }

    /** Solves further folds, up to {@code foldCount}. */
    Trial extend(Trial trial, int foldCount, @Nullable Trial near) {
        Candidate candidate = trial.candidate();
        matrix.use(candidate.scales(), candidate.kernel());
        List<Solution[]> solutions = new ArrayList<>(trial.solutions());
        double[] losses = Arrays.copyOf(trial.losses(), Math.max(foldCount, trial.folds()));
        for (int fold = trial.folds(); fold < foldCount; fold++) {
            int current = fold;
            double[] weight = folds.training(fold);
            // The same cost per row as the final fit will have.
            double lambda = candidate.lambda() * totalWeight / Stats.sum(weight);
            Stopping stopping = stopping(trial, near);
            Solution[] solved = outputs.solveEach(k -> outputs.problem(k, weight, lambda)
                    .solve(matrix, start(candidate, current, k, solutions, near), stopping));
            solutions.add(solved);
            losses[fold] = heldOutLoss(objective::searchLoss, solved, fold);
        }
        return new Trial(candidate, solutions, losses);
    }

    /** Solves a trial's candidate on all the rows but the validation rows, which so get their scores. */
    Solution[] withoutValidationRows(Trial trial) {
        return solveOn(folds.all(), trial, k -> meanSolution(trial, k));
    }

    /** The same for a candidate that no fold has tried. */
    Solution[] withoutValidationRows(Candidate candidate) {
        return solveOn(folds.all(), new Trial(candidate, List.of(), new double[0]), k -> Solution.zero(matrix));
    }

    /** The same solve from a nearby α, which is all that a solver on landmarks needs. */
    double[][] alphaOnLandmarks(Trial trial, double[][] near) {
        return Solution.alphas(solveOn(folds.all(), trial, k -> Solution.unscored(near[k])));
    }

    /**
     * The first output's scores of the validation rows, each from a fit that lacks only its part of them. A fit without any of them
     * errs more than the final one will, which would make intervals too wide.
     */
    double[] validationScoresByPart(Trial trial, Solution withoutValidationRows) {
        double[][] byPart = IntStream.range(0, Folds.VALIDATION_PARTS)
                .mapToObj(part ->
                        solveOn(folds.withoutValidationPart(part), trial, k -> withoutValidationRows)[0].scores())
                .toArray(double[][]::new);
        return IntStream.range(0, matrix.size())
                .mapToDouble(i -> byPart[folds.validationPart(i)][i])
                .toArray();
    }

    private Solution[] solveOn(double[] weight, Trial trial, IntFunction<Solution> start) {
        matrix.use(trial.candidate().scales(), trial.candidate().kernel());
        double lambda = trial.candidate().lambda() * totalWeight / Stats.sum(weight);
        Stopping stopping = stopping(trial, null);
        return outputs.solveEach(k -> outputs.problem(k, weight, lambda).solve(matrix, start.apply(k), stopping));
    }

    private Stopping stopping(Trial trial, @Nullable Trial near) {
        return new Stopping(
                tolerance(trial, near) / closeness,
                Double.POSITIVE_INFINITY,
                (int) (closeness * MAX_PASSES),
                false,
                checkCancelled);
    }

    /** A share of the loss that is being compared. */
    private double tolerance(Trial trial, @Nullable Trial near) {
        Trial known = trial.folds() > 0 ? trial : near;
        return known == null
                ? (matrix instanceof LandmarkMatrix ? MIN_TOLERANCE : FIRST_TOLERANCE)
                : Math.max(
                        MIN_TOLERANCE,
                        (matrix instanceof LandmarkMatrix ? LANDMARK_TOLERANCE_SHARE : TOLERANCE_SHARE)
                                * meanLoss(known));
    }

    private Solution start(Candidate candidate, int fold, int k, List<Solution[]> solved, @Nullable Trial near) {
        if (matrix instanceof LandmarkMatrix) {
            // Its solver reads α alone, and settles in a few passes from anywhere.
            double[] alpha = near != null && fold < near.folds()
                    ? near.solutions().get(fold)[k].alpha()
                    : fold > 0 ? solved.get(fold - 1)[k].alpha() : new double[matrix.size()];
            double ratio =
                    near == null || fold >= near.folds() ? 1 : near.candidate().lambda() / candidate.lambda();
            return Solution.unscored(Arrays.stream(alpha).map(a -> a * ratio).toArray());
        }
        if (near != null && fold < near.folds() && near.candidate().sharesMatrixWith(candidate)) {
            return near.solutions().get(fold)[k];
        }
        if (near != null
                && fold < near.folds()
                && near.candidate().kernel().type() == candidate.kernel().type()) {
            return Solution.at(matrix, near.solutions().get(fold)[k].alpha());
        }
        return fold > 0 ? solved.get(fold - 1)[k] : Solution.zero(matrix);
    }

    private interface Measure {
        double of(int output, double label, double score, LabelScale scale);
    }

    private double heldOutLoss(Measure measure, Solution[] solved, int fold) {
        return Stats.sum(rowLosses(measure, solved, fold));
    }

    /** Each row's weighted loss in one fold, as a mean over the outputs; 0 for a row that the fold does not hold out. */
    private double[] rowLosses(Measure measure, Solution[] solved, int fold) {
        double[] weight = folds.heldOut(fold);
        double[] losses = new double[weight.length];
        for (int k = 0; k < solved.length; k++) {
            addLosses(measure, solved, k, weight, losses);
        }
        return losses;
    }

    private void addLosses(Measure measure, Solution[] solved, int k, double[] weight, double[] losses) {
        int output = outputs.output(k);
        double[] offsets = outputs.offsets(k);
        double[] labels = outputs.labels(k);
        double[] scores = solved[k].scores();
        for (int i = 0; i < weight.length; i++) {
            if (weight[i] > 0) {
                losses[i] += weight[i] * measure.of(output, labels[i], offsets[i] + scores[i], scale) / solved.length;
            }
        }
    }

    /** Each row's weighted search loss over the first folds. */
    double[] rowLosses(Trial trial, int foldCount) {
        double[] losses = new double[matrix.size()];
        for (int fold = 0; fold < foldCount; fold++) {
            double[] part = rowLosses(objective::searchLoss, trial.solutions().get(fold), fold);
            Arrays.setAll(losses, i -> losses[i] + part[i]);
        }
        return losses;
    }

    /** The standard error of the difference between two trials' summed losses. */
    double standardError(Trial first, Trial second, int foldCount) {
        double[] left = rowLosses(first, foldCount);
        double[] right = rowLosses(second, foldCount);
        return Math.sqrt(Holdout.varianceOfSum(rows.hash, Vectors.plus(left, -1, right)));
    }

    /** The bounded loss per unit of weight and per output, for a trial on all folds. */
    double validationLoss(Trial trial) {
        return IntStream.range(0, Folds.COUNT)
                        .mapToDouble(fold -> heldOutLoss(
                                objective::boundedLoss, trial.solutions().get(fold), fold))
                        .sum()
                / Stats.sum(folds.all());
    }

    /** The search's loss per unit of held-out weight and per output. */
    double meanLoss(Trial trial) {
        return trial.loss(trial.folds())
                / IntStream.range(0, trial.folds())
                        .mapToDouble(fold -> Stats.sum(folds.heldOut(fold)))
                        .sum();
    }

    /** Each row's score from the fold that held it out, as a mean over its copies, or NaN if the trial did not reach that fold. */
    double[] heldOutScores(Trial trial, int k) {
        double[] scores = new double[matrix.size()];
        double[] shares = new double[matrix.size()];
        for (int fold = 0; fold < trial.folds(); fold++) {
            double[] weight = folds.heldOut(fold);
            double[] own = trial.solutions().get(fold)[k].scores();
            for (int i = 0; i < scores.length; i++) {
                if (weight[i] > 0) {
                    double share = weight[i] / folds.all()[i];
                    scores[i] += share * own[i];
                    shares[i] += share;
                }
            }
        }
        Arrays.setAll(scores, i -> scores[i] / shares[i]);
        return scores;
    }

    /** The mean of the folds' solutions, a good start for a fit on all of them. */
    private static Solution meanSolution(Trial trial, int k) {
        Solution first = trial.solutions().get(0)[k];
        double[] alpha = new double[first.alpha().length];
        double[] scores = new double[first.scores().length];
        for (Solution[] fold : trial.solutions()) {
            Arrays.setAll(alpha, i -> alpha[i] + fold[k].alpha()[i] / trial.folds());
            Arrays.setAll(scores, i -> scores[i] + fold[k].scores()[i] / trial.folds());
        }
        return new Solution(alpha, scores, Double.POSITIVE_INFINITY, false, 0);
    }
}
