package localsvm.core.simd;

import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API twin. Each method is small and keeps its vectors in locals: a vector that comes from a field, or crosses
 * a call that is not inlined, is boxed.
 */
final class VectorLoops implements Loops {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    /** As many floats as there are doubles in a vector. */
    private static final VectorSpecies<Float> HALF =
            VectorSpecies.of(float.class, VectorShape.forBitSize(DOUBLES.vectorBitSize() / 2));

    private static final int LANES = FLOATS.length();
    private static final int DOUBLE_LANES = DOUBLES.length();
    private static final int[] LANE_NUMBERS = IntStream.range(0, LANES).toArray();

    /** Whether four vectors fit a tile, and the processor has real ones. */
    static boolean suitsProcessor() {
        return LANES >= 4 && 4 * LANES <= TILE;
    }

    @Override
    public void squaredDistances(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        int width = numeric + mismatch.length;
        for (int i = 0; i < n; i += 4 * LANES) {
            squaredDistancesOfFour(tiles, i / TILE * TILE * width + i % TILE, numeric, query, base, out, i);
        }
        addMismatches(tiles, numeric, mismatch, 1, query, out, n);
    }

    private static void squaredDistancesOfFour(
            float[] tiles, int start, int numeric, float[] query, float base, float[] out, int i) {
        FloatVector sum0 = FloatVector.broadcast(FLOATS, base);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int j = 0; j < numeric; j++) {
            int at = start + j * TILE;
            FloatVector q = FloatVector.broadcast(FLOATS, query[j]);
            FloatVector d0 = FloatVector.fromArray(FLOATS, tiles, at).sub(q);
            FloatVector d1 = FloatVector.fromArray(FLOATS, tiles, at + LANES).sub(q);
            FloatVector d2 =
                    FloatVector.fromArray(FLOATS, tiles, at + 2 * LANES).sub(q);
            FloatVector d3 =
                    FloatVector.fromArray(FLOATS, tiles, at + 3 * LANES).sub(q);
            sum0 = d0.fma(d0, sum0);
            sum1 = d1.fma(d1, sum1);
            sum2 = d2.fma(d2, sum2);
            sum3 = d3.fma(d3, sum3);
        }
        sum0.intoArray(out, i);
        sum1.intoArray(out, i + LANES);
        sum2.intoArray(out, i + 2 * LANES);
        sum3.intoArray(out, i + 3 * LANES);
    }

    @Override
    public void innerProducts(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        int width = numeric + mismatch.length;
        for (int i = 0; i < n; i += 4 * LANES) {
            innerProductsOfFour(tiles, i / TILE * TILE * width + i % TILE, numeric, query, base, out, i);
        }
        addMismatches(tiles, numeric, mismatch, -0.5f, query, out, n);
    }

    private static void innerProductsOfFour(
            float[] tiles, int start, int numeric, float[] query, float base, float[] out, int i) {
        FloatVector sum0 = FloatVector.broadcast(FLOATS, base);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int j = 0; j < numeric; j++) {
            int at = start + j * TILE;
            FloatVector q = FloatVector.broadcast(FLOATS, query[j]);
            sum0 = FloatVector.fromArray(FLOATS, tiles, at).fma(q, sum0);
            sum1 = FloatVector.fromArray(FLOATS, tiles, at + LANES).fma(q, sum1);
            sum2 = FloatVector.fromArray(FLOATS, tiles, at + 2 * LANES).fma(q, sum2);
            sum3 = FloatVector.fromArray(FLOATS, tiles, at + 3 * LANES).fma(q, sum3);
        }
        sum0.intoArray(out, i);
        sum1.intoArray(out, i + LANES);
        sum2.intoArray(out, i + 2 * LANES);
        sum3.intoArray(out, i + 3 * LANES);
    }

    private static void addMismatches(
            float[] tiles, int numeric, float[] mismatch, float factor, float[] query, float[] out, int n) {
        int width = numeric + mismatch.length;
        for (int c = 0; c < mismatch.length; c++) {
            addMismatch(tiles, width, numeric + c, query[numeric + c], factor * mismatch[c], out, n);
        }
    }

    /** One coordinate a pass: a loaded vector that is carried round a loop can be boxed. */
    private static void addMismatch(
            float[] tiles, int width, int coordinate, float code, float amount, float[] out, int n) {
        for (int i = 0; i < n; i += LANES) {
            int at = (i & -TILE) * width + coordinate * TILE + (i & (TILE - 1));
            FloatVector codes = FloatVector.fromArray(FLOATS, tiles, at);
            FloatVector sum = FloatVector.fromArray(FLOATS, out, i);
            sum.add(amount).blend(sum, codes.compare(VectorOperators.EQ, code)).intoArray(out, i);
        }
    }

    @Override
    public void decay(float[] values, float rate, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, i).mul(-rate);
            FloatVector rounded = x.fma(Exp.LOG2_E, Exp.ROUNDER);
            FloatVector k = rounded.sub(Exp.ROUNDER);
            FloatVector r = k.fma(FloatVector.broadcast(FLOATS, Exp.MINUS_LN2_HIGH), x);
            r = k.fma(FloatVector.broadcast(FLOATS, Exp.MINUS_LN2_LOW), r);
            FloatVector one = FloatVector.broadcast(FLOATS, 1f);
            FloatVector p = r.fma(Exp.C7, Exp.C6)
                    .fma(r, FloatVector.broadcast(FLOATS, Exp.C5))
                    .fma(r, FloatVector.broadcast(FLOATS, Exp.C4))
                    .fma(r, FloatVector.broadcast(FLOATS, Exp.C3))
                    .fma(r, FloatVector.broadcast(FLOATS, Exp.C2))
                    .fma(r, one)
                    .fma(r, one);
            IntVector exponent = rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, Exp.MANTISSA_BITS);
            FloatVector result = p.reinterpretAsInts().add(exponent).reinterpretAsFloats();
            FloatVector.zero(FLOATS)
                    .blend(result, x.compare(VectorOperators.GT, Exp.CUTOFF))
                    .intoArray(values, i);
        }
    }

    @Override
    public void root(float[] values, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector.fromArray(FLOATS, values, i).sqrt().intoArray(values, i);
        }
    }

    @Override
    public void addScaled(float[] x, float a, float[] y, int n) {
        FloatVector factor = FloatVector.broadcast(FLOATS, a);
        for (int i = 0; i < n; i += LANES) {
            FloatVector.fromArray(FLOATS, x, i)
                    .fma(factor, FloatVector.fromArray(FLOATS, y, i))
                    .intoArray(y, i);
        }
    }

    @Override
    public void addScaled(float[] x, double a, double[] y, int n) {
        DoubleVector factor = DoubleVector.broadcast(DOUBLES, a);
        for (int i = 0; i < n; i += DOUBLE_LANES) {
            DoubleVector wide =
                    (DoubleVector) FloatVector.fromArray(HALF, x, i).convertShape(VectorOperators.F2D, DOUBLES, 0);
            wide.fma(factor, DoubleVector.fromArray(DOUBLES, y, i)).intoArray(y, i);
        }
    }

    @Override
    public double dot(float[] x, double[] y, double[] partial, int n) {
        for (int lane = 0; lane < PARTIAL_SUMS; lane += 2 * DOUBLE_LANES) {
            dotOfTwo(x, y, partial, lane, n);
        }
        return ScalarLoops.total(partial);
    }

    private static void dotOfTwo(float[] x, double[] y, double[] partial, int lane, int n) {
        DoubleVector sum0 = DoubleVector.zero(DOUBLES);
        DoubleVector sum1 = sum0;
        for (int i = lane; i < n; i += PARTIAL_SUMS) {
            int j = i + DOUBLE_LANES;
            DoubleVector x0 =
                    (DoubleVector) FloatVector.fromArray(HALF, x, i).convertShape(VectorOperators.F2D, DOUBLES, 0);
            DoubleVector x1 =
                    (DoubleVector) FloatVector.fromArray(HALF, x, j).convertShape(VectorOperators.F2D, DOUBLES, 0);
            sum0 = x0.fma(DoubleVector.fromArray(DOUBLES, y, i), sum0);
            sum1 = x1.fma(DoubleVector.fromArray(DOUBLES, y, j), sum1);
        }
        sum0.intoArray(partial, lane);
        sum1.intoArray(partial, lane + DOUBLE_LANES);
    }

    @Override
    public float dot(float[] x, float[] y, float[] partial, int n) {
        for (int lane = 0; lane < PARTIAL_SUMS; lane += 2 * LANES) {
            dotOfTwo(x, y, partial, lane, n);
        }
        return ScalarLoops.total(partial);
    }

    private static void dotOfTwo(float[] x, float[] y, float[] partial, int lane, int n) {
        FloatVector sum0 = FloatVector.zero(FLOATS);
        FloatVector sum1 = sum0;
        for (int i = lane; i < n; i += PARTIAL_SUMS) {
            sum0 = FloatVector.fromArray(FLOATS, x, i).fma(FloatVector.fromArray(FLOATS, y, i), sum0);
            sum1 = FloatVector.fromArray(FLOATS, x, i + LANES).fma(FloatVector.fromArray(FLOATS, y, i + LANES), sum1);
        }
        sum0.intoArray(partial, lane);
        sum1.intoArray(partial, lane + LANES);
    }

    @Override
    public void multiplyTwo(float[] tile, int columns, float[] first, float[] second, float[] out) {
        for (int i = 0; i < TILE; i += 4 * LANES) {
            multiplyTwoByFour(tile, columns, first, second, out, i);
        }
    }

    /** Eight sums keep both FMA units busy, and each load serves two of them. */
    private static void multiplyTwoByFour(
            float[] tile, int columns, float[] first, float[] second, float[] out, int i) {
        FloatVector a0 = FloatVector.zero(FLOATS);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector b2 = a0;
        FloatVector b3 = a0;
        for (int j = 0; j < columns; j++) {
            int at = j * TILE + i;
            FloatVector a = FloatVector.broadcast(FLOATS, first[j]);
            FloatVector b = FloatVector.broadcast(FLOATS, second[j]);
            FloatVector t0 = FloatVector.fromArray(FLOATS, tile, at);
            FloatVector t1 = FloatVector.fromArray(FLOATS, tile, at + LANES);
            FloatVector t2 = FloatVector.fromArray(FLOATS, tile, at + 2 * LANES);
            FloatVector t3 = FloatVector.fromArray(FLOATS, tile, at + 3 * LANES);
            a0 = t0.fma(a, a0);
            a1 = t1.fma(a, a1);
            a2 = t2.fma(a, a2);
            a3 = t3.fma(a, a3);
            b0 = t0.fma(b, b0);
            b1 = t1.fma(b, b1);
            b2 = t2.fma(b, b2);
            b3 = t3.fma(b, b3);
        }
        a0.intoArray(out, i);
        a1.intoArray(out, i + LANES);
        a2.intoArray(out, i + 2 * LANES);
        a3.intoArray(out, i + 3 * LANES);
        b0.intoArray(out, TILE + i);
        b1.intoArray(out, TILE + i + LANES);
        b2.intoArray(out, TILE + i + 2 * LANES);
        b3.intoArray(out, TILE + i + 3 * LANES);
    }

    @Override
    public int addScaledAndPick(float[] x, float a, float[] y, float[] low, float[] high, float[] weight, int n) {
        FloatVector factor = FloatVector.broadcast(FLOATS, a);
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        IntVector gainBits = IntVector.broadcast(INTS, ~INDEX_MASK);
        IntVector best = IntVector.zero(INTS);
        for (int i = 0; i < n; i += LANES) {
            FloatVector value = FloatVector.fromArray(FLOATS, x, i).fma(factor, FloatVector.fromArray(FLOATS, y, i));
            value.intoArray(y, i);
            FloatVector w = FloatVector.fromArray(FLOATS, weight, i);
            IntVector below =
                    FloatVector.fromArray(FLOATS, low, i).sub(value).mul(w).reinterpretAsInts();
            IntVector above =
                    value.sub(FloatVector.fromArray(FLOATS, high, i)).mul(w).reinterpretAsInts();
            IntVector key = below.max(above).and(gainBits).or(lanes.add(IntVector.broadcast(INTS, i)));
            // As the receiver, a vector carried round the loop is boxed in some JVM runs.
            best = key.max(best);
        }
        return best.reduceLanes(VectorOperators.MAX);
    }
}
