package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import localsvm.core.data.Rows;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Means;
import localsvm.core.model.Objective;
import localsvm.core.model.OffsetCurvature;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.simd.Simd;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;

/** The solve on all of a region's rows under a fixed plan, stopped on a true duality gap. */
public final class FinalFit {
    /** On noisy data all that a local machine gains may be near the tolerance, and passes over landmarks are cheap. */
    private static final double LANDMARK_TOLERANCE_SHARE = 0.1;

    /** A gap G can move a total by about √(2G), which at the default tolerance would be several percent. */
    private static final double TOTAL_CLOSENESS = 10;

    private FinalFit() {}

    /** Trains a region with no tuning. */
    public static TrainedRegion of(
            Plan plan, int id, RegionPlan region, Rows rows, boolean sampled, Runnable checkCancelled) {
        return of(plan, id, region, rows, sampled, gram(plan, region, rows), checkCancelled);
    }

    /** The same, on a matrix of the rows that the caller goes on using. */
    static TrainedRegion of(
            Plan plan, int id, RegionPlan region, Rows rows, boolean sampled, Gram matrix, Runnable checkCancelled) {
        Solution[] solutions = solve(plan, region, rows, matrix, output -> new double[rows.size()], checkCancelled);
        return assemble(plan, id, region, rows, sampled, matrix, solutions);
    }

    /** The matrix of some rows under a region's plan. */
    public static Gram gram(Plan plan, RegionPlan region, Rows rows) {
        return Gram.of(plan.space(), rows, region.scales(), region.kernel(), region.landmarks());
    }

    /** One solution per output, each from the given starting α. */
    public static Solution[] solve(
            Plan plan,
            RegionPlan region,
            Rows rows,
            Gram matrix,
            IntFunction<double[]> start,
            Runnable checkCancelled) {
        Objective objective = plan.objective();
        Outputs outputs = new Outputs(objective, rows, region.labelScale(), 0, objective.outputs());
        matrix.use(region.scales(), region.kernel());
        boolean large = region.landmarks() != null && plan.settings().landmarks() > 0;
        double closeness = Math.max(
                RegionData.closeness(plan, rows), plan.task() instanceof Means && !large ? TOTAL_CLOSENESS : 1);
        return outputs.solveEach(output -> {
            double lambda = region.lambdas()[output];
            // The certificate reads the largest gap against the main λ.
            double least = Math.min(lambda, region.lambdas()[0]);
            Stopping stopping = new Stopping(
                    plan.settings().get(Catalog.TOL) * (large ? LANDMARK_TOLERANCE_SHARE : 1),
                    Budget.maxGap(plan, region.labelScale().scale(), least, rows.totalWeight()),
                    plan.settings().get(Catalog.MAX_ITER),
                    true,
                    checkCancelled);
            Problem problem = outputs.problem(output, rows.weight, lambda);
            Solution solved = problem.solve(matrix, Solution.at(matrix, start.apply(output)), stopping);
            return closeness > 1 && solved.converged()
                    ? closer(problem, matrix, solved, stopping.finer(closeness, solved))
                    : solved;
        });
    }

    /** A solve that has met the user's tolerance stays converged, whether or not it reaches a finer one. */
    private static Solution closer(Problem problem, Gram matrix, Solution solved, Stopping finer) {
        Solution next = problem.solve(matrix, solved, finer);
        return next.gap() < solved.gap()
                ? new Solution(next.alpha(), next.scores(), next.gap(), true, next.passes())
                : solved;
    }

    static TrainedRegion assemble(
            Plan plan, int id, RegionPlan region, Rows rows, boolean sampled, Gram matrix, Solution[] solutions) {
        Objective objective = plan.objective();
        double[][] alpha = Solution.alphas(solutions);
        LocalMachine machine = matrix instanceof LandmarkMatrix landmarks
                ? LocalMachine.onLandmarks(plan.space(), region, landmarks.coefficients(alpha))
                : LocalMachine.of(plan.space(), region, rows, alpha);
        double norm = 0;
        double quantileSensitivity = 0;
        for (int output = 0; output < solutions.length; output++) {
            double own = Math.sqrt(solutions[output].squaredNorm());
            if (output < objective.mainOutputs()) {
                norm = Math.max(norm, own);
            } else {
                quantileSensitivity = Math.max(
                        quantileSensitivity, own + objective.loss(output).lipschitz() / (2 * region.lambdas()[output]));
            }
        }
        int support = machine.supportRows().length;
        long bytes = (long) support
                * (2L * Float.BYTES * rows.width
                        + Double.BYTES
                                * Arrays.stream(machine.coefficients())
                                        .distinct()
                                        .count());
        RegionSummary summary = new RegionSummary(
                id,
                rows.totalCopies(),
                rows.size(),
                rows.totalWeight(),
                support,
                region.kernel().type(),
                region.kernel().gamma(),
                region.lambdas()[0],
                region.labelScale().scale(),
                norm,
                quantileSensitivity,
                region.validationLoss(),
                region.unbudgetedLoss(),
                Arrays.stream(solutions).mapToDouble(Solution::gap).max().orElseThrow(),
                Arrays.stream(solutions).allMatch(Solution::converged),
                sampled,
                Simd.VECTORISED,
                bytes,
                plan.leverageCap()
                        .map(cap -> OffsetCurvature.sums(
                                objective,
                                rows,
                                solutions[0].scores(),
                                Math.sqrt(solutions[0].gap() / region.lambdas()[0]),
                                cap))
                        .orElse(List.of()));
        return new TrainedRegion(machine, summary, new double[0][], new double[0][]);
    }
}
