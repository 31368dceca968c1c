package localsvm.benchmark;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.kernel.KernelType;
import localsvm.core.kernel.Points;
import localsvm.core.model.Classification;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.RegionPlan;
import localsvm.core.settings.Settings;
import localsvm.core.solver.DualSolver;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The hot loops on one region of the default size. The JVM's flags choose the twin, as they do for users. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class LoopsBenchmark {
    private static final int ROWS = 1_536;
    private static final int BLOCK = 64;

    @Param("16")
    public int features;

    private final Kernel kernel = Kernel.radial(KernelType.LAPLACIAN, 0.15);
    private final double[] values = new double[1];
    private Rows rows;
    private Points points;
    private float[][] block;
    private KernelMatrix matrix;
    private Problem problem;
    private LocalMachine machine;

    @Setup
    public void prepare() {
        Random random = new Random(1);
        Space space = Space.euclidean(features);
        rows = Fit.labelled(
                Fit.uniformPoints(random, ROWS, features), x -> Math.signum(x[0] * x[1] + random.nextGaussian()));
        points = new Points(space, space.unitScales(), rows.values);
        block = new float[BLOCK][points.padded()];
        matrix = new KernelMatrix(space, rows, space.unitScales(), kernel);
        problem = new Problem(
                Objective.of(Settings.DEFAULTS, new Classification(2)).loss(), rows.label, rows.weight, 1e-5);
        machine = LocalMachine.of(
                space, RegionPlan.plain(space, kernel, problem.lambda()), rows, new double[][] {solve().alpha()});
    }

    /** 64 rows of the kernel matrix. */
    @Benchmark
    public float[][] kernelBlock() {
        for (int i = 0; i < BLOCK; i++) {
            kernel.row(points, rows.values, i * features, block[i]);
        }
        return block;
    }

    /** A final fit from zero, on a matrix that is already computed. */
    @Benchmark
    public Solution solve() {
        return DualSolver.solve(matrix, problem, Solution.zero(matrix), Stopping.certified(1e-3, 1_000));
    }

    @Benchmark
    public double[] scoreOneRow() {
        machine.evaluate(rows.values, 0, values);
        return values;
    }
}
