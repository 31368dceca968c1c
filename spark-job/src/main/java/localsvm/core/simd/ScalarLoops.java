package localsvm.core.simd;

import java.util.Arrays;

/** The twin that needs no incubator module. */
final class ScalarLoops implements Loops {
    @Override
    public void squaredDistances(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        int at = 0;
        for (int start = 0; start < n; start += TILE) {
            Arrays.fill(out, start, start + TILE, base);
            for (int j = 0; j < numeric; j++, at += TILE) {
                float q = query[j];
                for (int i = 0; i < TILE; i++) {
                    float difference = tiles[at + i] - q;
                    out[start + i] = Math.fma(difference, difference, out[start + i]);
                }
            }
            for (int c = 0; c < mismatch.length; c++, at += TILE) {
                addWhereDifferent(tiles, at, query[numeric + c], mismatch[c], out, start);
            }
        }
    }

    @Override
    public void innerProducts(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        int at = 0;
        for (int start = 0; start < n; start += TILE) {
            Arrays.fill(out, start, start + TILE, base);
            for (int j = 0; j < numeric; j++, at += TILE) {
                for (int i = 0; i < TILE; i++) {
                    out[start + i] = Math.fma(tiles[at + i], query[j], out[start + i]);
                }
            }
            for (int c = 0; c < mismatch.length; c++, at += TILE) {
                addWhereDifferent(tiles, at, query[numeric + c], -mismatch[c] / 2, out, start);
            }
        }
    }

    private static void addWhereDifferent(float[] tiles, int at, float code, float amount, float[] out, int start) {
        for (int i = 0; i < TILE; i++) {
            out[start + i] += tiles[at + i] == code ? 0 : amount;
        }
    }

    @Override
    public void decay(float[] values, float rate, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = exp(values[i] * -rate);
        }
    }

    @Override
    public void root(float[] values, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = (float) Math.sqrt(values[i]);
        }
    }

    private static float exp(float x) {
        float rounded = Math.fma(x, Exp.LOG2_E, Exp.ROUNDER);
        float k = rounded - Exp.ROUNDER;
        float r = Math.fma(k, Exp.MINUS_LN2_LOW, Math.fma(k, Exp.MINUS_LN2_HIGH, x));
        float p = Math.fma(Math.fma(Math.fma(r, Exp.C7, Exp.C6), r, Exp.C5), r, Exp.C4);
        p = Math.fma(Math.fma(Math.fma(Math.fma(p, r, Exp.C3), r, Exp.C2), r, 1), r, 1);
        int bits = Float.floatToRawIntBits(p) + (Float.floatToRawIntBits(rounded) << Exp.MANTISSA_BITS);
        return x > Exp.CUTOFF ? Float.intBitsToFloat(bits) : 0;
    }

    @Override
    public void addScaled(float[] x, float a, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = Math.fma(x[i], a, y[i]);
        }
    }

    @Override
    public void addScaled(float[] x, double a, double[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = Math.fma(x[i], a, y[i]);
        }
    }

    @Override
    public double dot(float[] x, double[] y, double[] partial, int n) {
        Arrays.fill(partial, 0);
        for (int i = 0; i < n; i++) {
            partial[i % PARTIAL_SUMS] = Math.fma(x[i], y[i], partial[i % PARTIAL_SUMS]);
        }
        return total(partial);
    }

    @Override
    public float dot(float[] x, float[] y, float[] partial, int n) {
        Arrays.fill(partial, 0);
        for (int i = 0; i < n; i++) {
            partial[i % PARTIAL_SUMS] = Math.fma(x[i], y[i], partial[i % PARTIAL_SUMS]);
        }
        return total(partial);
    }

    @Override
    public void multiply(float[][] left, int rows, float[][] right, int depth, float[][] out, int start, int end) {
        for (int i = 0; i < rows; i++) {
            float[] sum = out[i];
            Arrays.fill(sum, start, end, 0);
            for (int k = 0; k < depth; k++) {
                float[] row = right[k];
                float factor = left[i][k];
                for (int j = start; j < end; j++) {
                    sum[j] = Math.fma(row[j], factor, sum[j]);
                }
            }
        }
    }

    @Override
    public void combine(float[][] rows, float[] factors, int count, float[] out, int n) {
        Arrays.fill(out, 0, n, 0);
        for (int k = 0; k < count; k++) {
            addScaled(rows[k], factors[k], out, n);
        }
    }

    @Override
    public void interpolate(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        for (int i = 0; i < n; i++) {
            int at = node[i] * FITS;
            for (int k = 0; k < FITS; k++) {
                byRow[i * FITS + k] = Math.fma(
                        byNode[at + FITS + k], right[i], Math.fma(byNode[at + k], left[i], byRow[i * FITS + k]));
            }
        }
    }

    @Override
    public void distribute(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        for (int i = 0; i < n; i++) {
            int at = node[i] * FITS;
            for (int k = 0; k < FITS; k++) {
                byNode[at + k] = Math.fma(byRow[i * FITS + k], left[i], byNode[at + k]);
                byNode[at + FITS + k] = Math.fma(byRow[i * FITS + k], right[i], byNode[at + FITS + k]);
            }
        }
    }

    static float total(float[] partial) {
        float sum = 0;
        for (int i = 0; i < PARTIAL_SUMS; i += 4) {
            sum += (partial[i] + partial[i + 1]) + (partial[i + 2] + partial[i + 3]);
        }
        return sum;
    }

    static double total(double[] partial) {
        double sum = 0;
        for (int i = 0; i < PARTIAL_SUMS; i += 4) {
            sum += (partial[i] + partial[i + 1]) + (partial[i + 2] + partial[i + 3]);
        }
        return sum;
    }

    @Override
    public int addScaledAndPick(float[] x, float a, float[] y, float[] low, float[] high, float[] weight, int n) {
        addScaled(x, a, y, n);
        int best = 0;
        for (int i = 0; i < n; i++) {
            int below = Float.floatToRawIntBits((low[i] - y[i]) * weight[i]);
            int above = Float.floatToRawIntBits((y[i] - high[i]) * weight[i]);
            best = Math.max(best, (Math.max(below, above) & ~INDEX_MASK) | i);
        }
        return best;
    }
}
