package localsvm.benchmark;

import dev.ludovic.netlib.blas.BLAS;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;
import localsvm.core.kernel.Scratch;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The matrix loops beside one core's limit and Spark's BLAS, each in multiply-adds of floats per nanosecond. */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PeakBenchmark {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int COLUMNS = 256;
    private static final int ROWS = 32;
    private static final int FEATURES = 16;
    private static final int POINTS = 512;
    private static final int WORK = ROWS * COLUMNS * Loops.TILE;

    private final float[] tile = floats(COLUMNS * Loops.TILE);
    private final float[] rows = floats(ROWS * COLUMNS);
    private final float[] row = floats(COLUMNS);
    private final float[][] left = matrix(ROWS, COLUMNS);
    private final float[][] right = matrix(COLUMNS, Loops.TILE);
    private final float[][] product = matrix(ROWS, Loops.TILE);
    private final float[] out = new float[ROWS * Loops.TILE];
    private final int[] node = new Random(1).ints(COLUMNS, 0, FEATURES).toArray();
    private final double[] shares = new Random(1).doubles(COLUMNS).toArray();
    private final double[] byNode = new double[(FEATURES + 1) * Loops.FITS];
    private final double[] byRow = new double[COLUMNS * Loops.FITS];
    private final float[] noCategories = {};

    private static float[] floats(int count) {
        return Stats.narrowed(new Random(1).doubles(count).toArray());
    }

    private static float[][] matrix(int rows, int columns) {
        return Stream.generate(() -> floats(columns)).limit(rows).toArray(float[][]::new);
    }

    /** Eight independent sums in registers. */
    @Benchmark
    @OperationsPerInvocation(WORK)
    public float[] peak() {
        FloatVector x = FloatVector.fromArray(FLOATS, row, 0);
        FloatVector s0 = FloatVector.broadcast(FLOATS, 0f);
        FloatVector s1 = FloatVector.broadcast(FLOATS, 1f);
        FloatVector s2 = FloatVector.broadcast(FLOATS, 2f);
        FloatVector s3 = FloatVector.broadcast(FLOATS, 3f);
        FloatVector s4 = FloatVector.broadcast(FLOATS, 4f);
        FloatVector s5 = FloatVector.broadcast(FLOATS, 5f);
        FloatVector s6 = FloatVector.broadcast(FLOATS, 6f);
        FloatVector s7 = FloatVector.broadcast(FLOATS, 7f);
        for (int k = 0; k < WORK / 8 / FLOATS.length(); k++) {
            s0 = x.fma(x, s0);
            s1 = x.fma(x, s1);
            s2 = x.fma(x, s2);
            s3 = x.fma(x, s3);
            s4 = x.fma(x, s4);
            s5 = x.fma(x, s5);
            s6 = x.fma(x, s6);
            s7 = x.fma(x, s7);
        }
        s0.intoArray(out, 0 * Loops.TILE);
        s1.intoArray(out, 1 * Loops.TILE);
        s2.intoArray(out, 2 * Loops.TILE);
        s3.intoArray(out, 3 * Loops.TILE);
        s4.intoArray(out, 4 * Loops.TILE);
        s5.intoArray(out, 5 * Loops.TILE);
        s6.intoArray(out, 6 * Loops.TILE);
        s7.intoArray(out, 7 * Loops.TILE);
        return out;
    }

    @Benchmark
    @OperationsPerInvocation(WORK)
    public float[][] product() {
        Simd.LOOPS.multiply(left, ROWS, right, COLUMNS, product, 0, Loops.TILE);
        return product;
    }

    @Benchmark
    @OperationsPerInvocation(WORK)
    public float[] blasProduct() {
        BLAS.getInstance()
                .sgemm("N", "N", Loops.TILE, ROWS, COLUMNS, 1, tile, Loops.TILE, rows, COLUMNS, 0, out, Loops.TILE);
        return out;
    }

    /** The subtraction that goes with each multiply-add is not counted, since some processors have other units for it. */
    @Benchmark
    @OperationsPerInvocation(FEATURES * POINTS)
    public float[] distances() {
        Simd.LOOPS.squaredDistances(tile, FEATURES, noCategories, row, 0, out, POINTS);
        return out;
    }

    /** One curve, there and back, in six fits. A multiply-add of doubles counts as two of floats. */
    @Benchmark
    @OperationsPerInvocation(2 * 2 * 2 * CrossFitting.FITS * COLUMNS)
    public double[] globalPass() {
        Simd.LOOPS.interpolate(node, shares, shares, byNode, byRow, COLUMNS);
        Simd.LOOPS.distribute(node, shares, shares, byNode, byRow, COLUMNS);
        return byNode;
    }

    @Benchmark
    @OperationsPerInvocation(2 * COLUMNS)
    public float[] landmarkUpdate() {
        Simd.LOOPS.addScaled(row, 1e-9f * Scratch.get().dot(tile, row), out, COLUMNS);
        return out;
    }
}
