package localsvm.core.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/**
 * Points of a {@link Space} under one scale per coordinate, laid out for the vector loops. A coordinate in which all the
 * points agree is left out of the tiles, since it adds the same to a query's distance from each.
 */
public final class Points {
    private static final int DISTANCE_PROBES = 16;

    private final Space space;
    private final double[] scales;
    private final int size;
    private final int[] varying;
    private final int[] constant;
    private final int varyingNumeric;
    private final double[] first;
    private final float[] mismatch;
    private final float[] tiles;

    /** @param values the points one after another, each {@code space.width()} long */
    public Points(Space space, double[] scales, double[] values) {
        int width = space.width();
        this.space = space;
        this.scales = scales;
        size = values.length / width;
        first = Arrays.copyOf(values, width);
        varying = IntStream.range(0, width).filter(j -> varies(values, j)).toArray();
        constant = IntStream.range(0, width)
                .filter(j -> Arrays.binarySearch(varying, j) < 0)
                .toArray();
        varyingNumeric =
                (int) Arrays.stream(varying).filter(j -> j < space.numeric()).count();
        mismatch = new float[varying.length - varyingNumeric];
        for (int c = 0; c < mismatch.length; c++) {
            mismatch[c] = (float) mismatch(varying[varyingNumeric + c]);
        }
        tiles = new float[Math.multiplyExact(padded(), varying.length)];
        fillTiles(values);
    }

    private boolean varies(double[] values, int coordinate) {
        for (int at = first.length + coordinate; at < values.length; at += first.length) {
            if (values[at] != first[coordinate]) {
                return true;
            }
        }
        return false;
    }

    private void fillTiles(double[] values) {
        float[] point = new float[varying.length];
        for (int i = 0; i < size; i++) {
            project(values, i * first.length, point);
            int start = i / Loops.TILE * Loops.TILE * varying.length + i % Loops.TILE;
            for (int j = 0; j < varying.length; j++) {
                tiles[start + j * Loops.TILE] = point[j];
            }
        }
    }

    /** The median distance between rows that differ, or 1 if none do. */
    public static double typicalDistance(Space space, double[] scales, Rows rows) {
        Points points = new Points(space, scales, rows.values);
        int[] probes = Stats.thin(Stats.range(rows.size()), DISTANCE_PROBES);
        double[] found = new double[probes.length * rows.size()];
        float[] squared = new float[points.padded()];
        int count = 0;
        for (int probe : probes) {
            points.squaredDistances(rows.values, probe * rows.width, squared);
            for (int i = 0; i < rows.size(); i++) {
                if (squared[i] > 0 && squared[i] < Float.MAX_VALUE) {
                    found[count++] = squared[i];
                }
            }
        }
        return count == 0 ? 1 : Math.sqrt(Stats.smallest(found, count, count / 2));
    }

    public int size() {
        return size;
    }

    /** The length of a row of distances or kernel values; entries past {@link #size} are finite and mean nothing. */
    public int padded() {
        return Loops.padded(size);
    }

    /** The squared distance to each point from the query that starts at {@code query[at]}. */
    public void squaredDistances(double[] query, int at, float[] out) {
        double base = 0;
        for (int j : constant) {
            double difference = query[at + j] - first[j];
            if (difference != 0) {
                base += j < space.numeric() ? difference * difference * scales[j] * scales[j] : mismatch(j);
            }
        }
        Simd.LOOPS.squaredDistances(tiles, varyingNumeric, mismatch, projected(query, at), (float) base, out, padded());
    }

    /** The first of the points that are nearest to a query. */
    public int nearest(double[] query, int at) {
        float[] squared = Scratch.get().row(padded());
        squaredDistances(query, at, squared);
        int nearest = 0;
        for (int i = 1; i < size; i++) {
            if (squared[i] < squared[nearest]) {
                nearest = i;
            }
        }
        return nearest;
    }

    /** The inner product of each point with the query, a category counting as its one-hot code. */
    public void innerProducts(double[] query, int at, float[] out) {
        double base = 0;
        for (int j : constant) {
            if (j < space.numeric()) {
                base += query[at + j] * first[j] * scales[j] * scales[j];
            } else if (query[at + j] == first[j]) {
                base += mismatch(j) / 2;
            }
        }
        for (float amount : mismatch) {
            base += amount / 2;
        }
        Simd.LOOPS.innerProducts(tiles, varyingNumeric, mismatch, projected(query, at), (float) base, out, padded());
    }

    private double mismatch(int coordinate) {
        return space.mismatch()[coordinate - space.numeric()] * scales[coordinate] * scales[coordinate];
    }

    private float[] projected(double[] query, int at) {
        float[] point = Scratch.get().point(varying.length);
        project(query, at, point);
        return point;
    }

    private void project(double[] values, int at, float[] point) {
        for (int j = 0; j < varyingNumeric; j++) {
            point[j] = (float) (values[at + varying[j]] * scales[varying[j]]);
        }
        for (int j = varyingNumeric; j < varying.length; j++) {
            point[j] = (float) values[at + varying[j]];
        }
    }
}
