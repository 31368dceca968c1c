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
            squaredDistancesOfFour(tiles, i / TILE * TILE * width + i % TILE, numeric, mismatch, query, base, out, i);
        }
    }

    private static void squaredDistancesOfFour(
            float[] tiles, int start, int numeric, float[] mismatch, float[] query, float base, float[] out, int i) {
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
        for (int c = 0; c < mismatch.length; c++) {
            int at = start + (numeric + c) * TILE;
            FloatVector code = FloatVector.broadcast(FLOATS, query[numeric + c]);
            FloatVector amount = FloatVector.broadcast(FLOATS, mismatch[c]);
            FloatVector zero = FloatVector.zero(FLOATS);
            sum0 = amount.blend(zero, FloatVector.fromArray(FLOATS, tiles, at).eq(code))
                    .add(sum0);
            sum1 = amount.blend(
                            zero,
                            FloatVector.fromArray(FLOATS, tiles, at + LANES).eq(code))
                    .add(sum1);
            sum2 = amount.blend(
                            zero,
                            FloatVector.fromArray(FLOATS, tiles, at + 2 * LANES).eq(code))
                    .add(sum2);
            sum3 = amount.blend(
                            zero,
                            FloatVector.fromArray(FLOATS, tiles, at + 3 * LANES).eq(code))
                    .add(sum3);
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
        for (int c = 0; c < mismatch.length; c++) {
            addMismatch(tiles, width, numeric + c, query[numeric + c], -0.5f * mismatch[c], out, n);
        }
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
    public void multiply(float[][] left, int rows, float[][] right, int depth, float[][] out, int start, int end) {
        for (int j = start; j < end; j += 2 * LANES) {
            for (int i = 0; i < rows; i += 4) {
                multiplyFourByTwo(left, i, rows - 1, right, depth, out, j);
            }
        }
    }

    /** Eight sums keep both FMA units busy. Where fewer than four rows are left, the last is done again. */
    private static void multiplyFourByTwo(
            float[][] left, int i, int last, float[][] right, int depth, float[][] out, int j) {
        float[] first = left[i];
        float[] second = left[Math.min(i + 1, last)];
        float[] third = left[Math.min(i + 2, last)];
        float[] fourth = left[Math.min(i + 3, last)];
        FloatVector a0 = FloatVector.zero(FLOATS);
        FloatVector a1 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector c0 = a0;
        FloatVector c1 = a0;
        FloatVector d0 = a0;
        FloatVector d1 = a0;
        for (int k = 0; k < depth; k++) {
            FloatVector r0 = FloatVector.fromArray(FLOATS, right[k], j);
            FloatVector r1 = FloatVector.fromArray(FLOATS, right[k], j + LANES);
            FloatVector a = FloatVector.broadcast(FLOATS, first[k]);
            a0 = r0.fma(a, a0);
            a1 = r1.fma(a, a1);
            FloatVector b = FloatVector.broadcast(FLOATS, second[k]);
            b0 = r0.fma(b, b0);
            b1 = r1.fma(b, b1);
            FloatVector c = FloatVector.broadcast(FLOATS, third[k]);
            c0 = r0.fma(c, c0);
            c1 = r1.fma(c, c1);
            FloatVector d = FloatVector.broadcast(FLOATS, fourth[k]);
            d0 = r0.fma(d, d0);
            d1 = r1.fma(d, d1);
        }
        a0.intoArray(out[i], j);
        a1.intoArray(out[i], j + LANES);
        b0.intoArray(out[Math.min(i + 1, last)], j);
        b1.intoArray(out[Math.min(i + 1, last)], j + LANES);
        c0.intoArray(out[Math.min(i + 2, last)], j);
        c1.intoArray(out[Math.min(i + 2, last)], j + LANES);
        d0.intoArray(out[Math.min(i + 3, last)], j);
        d1.intoArray(out[Math.min(i + 3, last)], j + LANES);
    }

    @Override
    public void combine(float[][] rows, float[] factors, int count, float[] out, int n) {
        for (int j = 0; j < n; j += 4 * LANES) {
            combineFour(rows, factors, count, out, j);
        }
    }

    private static void combineFour(float[][] rows, float[] factors, int count, float[] out, int j) {
        FloatVector sum0 = FloatVector.zero(FLOATS);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int k = 0; k < count; k++) {
            float[] row = rows[k];
            FloatVector factor = FloatVector.broadcast(FLOATS, factors[k]);
            sum0 = FloatVector.fromArray(FLOATS, row, j).fma(factor, sum0);
            sum1 = FloatVector.fromArray(FLOATS, row, j + LANES).fma(factor, sum1);
            sum2 = FloatVector.fromArray(FLOATS, row, j + 2 * LANES).fma(factor, sum2);
            sum3 = FloatVector.fromArray(FLOATS, row, j + 3 * LANES).fma(factor, sum3);
        }
        sum0.intoArray(out, j);
        sum1.intoArray(out, j + LANES);
        sum2.intoArray(out, j + 2 * LANES);
        sum3.intoArray(out, j + 3 * LANES);
    }

    @Override
    public void interpolate(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        for (int i = 0; i < n; i++) {
            int at = node[i] * FITS;
            DoubleVector near = DoubleVector.broadcast(DOUBLES, left[i]);
            DoubleVector far = DoubleVector.broadcast(DOUBLES, right[i]);
            for (int k = 0; k < FITS; k += DOUBLE_LANES) {
                DoubleVector sum = DoubleVector.fromArray(DOUBLES, byNode, at + k)
                        .fma(near, DoubleVector.fromArray(DOUBLES, byRow, i * FITS + k));
                DoubleVector.fromArray(DOUBLES, byNode, at + FITS + k)
                        .fma(far, sum)
                        .intoArray(byRow, i * FITS + k);
            }
        }
    }

    @Override
    public void distribute(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        for (int i = 0; i < n; i++) {
            int at = node[i] * FITS;
            DoubleVector near = DoubleVector.broadcast(DOUBLES, left[i]);
            DoubleVector far = DoubleVector.broadcast(DOUBLES, right[i]);
            for (int k = 0; k < FITS; k += DOUBLE_LANES) {
                DoubleVector amount = DoubleVector.fromArray(DOUBLES, byRow, i * FITS + k);
                amount.fma(near, DoubleVector.fromArray(DOUBLES, byNode, at + k))
                        .intoArray(byNode, at + k);
                amount.fma(far, DoubleVector.fromArray(DOUBLES, byNode, at + FITS + k))
                        .intoArray(byNode, at + FITS + k);
            }
        }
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
