package localsvm.core.region;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import localsvm.core.data.Rows;

/**
 * Finds the regions that hold a point, and their weights. Training and scoring both use it, so a row is in every region
 * that gives it weight. It descends only where a band can reach, which costs O(log B) per region. One per thread.
 */
public final class Router {
    private final Regions regions;
    private double[] margins = new double[32];
    private int[] found = new int[8];
    private double[] weights = new double[8];
    private double[] outside = new double[8];
    private int count;

    Router(Regions regions) {
        this.regions = regions;
    }

    /** Routes the point that starts at {@code x[at]}, and returns how many regions hold it, in ascending order. */
    public int route(double[] x, int at) {
        count = 0;
        visit(regions.root(), 0, 0, Double.NEGATIVE_INFINITY, x, at);
        double total = 0;
        for (int k = 0; k < count; k++) {
            total += weights[k];
        }
        for (int k = 0; k < count; k++) {
            weights[k] /= total;
        }
        return count;
    }

    public int region(int k) {
        return found[k];
    }

    public double weight(int k) {
        return weights[k];
    }

    /** One region's weight at a point. */
    public double weightOf(int region, double[] x, int at) {
        int k = find(region, x, at);
        return k < 0 ? 0 : weights[k];
    }

    /** How far a point of the region lies outside its own cell; at most 0 inside it. */
    public double outside(int region, double[] x, int at) {
        int k = find(region, x, at);
        return outside[k];
    }

    /** The first region in whose own cell the point lies. */
    public int home(double[] x, int at) {
        route(x, at);
        int k = 0;
        while (outside[k] > 0) {
            k++;
        }
        return found[k];
    }

    private int find(int region, double[] x, int at) {
        route(x, at);
        return Arrays.binarySearch(found, 0, count, region);
    }

    /** Counts each row once for every region that holds it. */
    public void addCounts(Rows rows, long[] counts) {
        for (int i = 0; i < rows.size(); i++) {
            for (int k = route(rows.values, i * rows.width) - 1; k >= 0; k--) {
                counts[found[k]]++;
            }
        }
    }

    /** The positions of the rows in each region that holds any. */
    public SortedMap<Integer, int[]> group(Rows rows) {
        LongStream.Builder pairs = LongStream.builder();
        for (int i = 0; i < rows.size(); i++) {
            for (int k = route(rows.values, i * rows.width) - 1; k >= 0; k--) {
                pairs.add((long) found[k] << Integer.SIZE | i);
            }
        }
        long[] sorted = pairs.build().toArray();
        Arrays.sort(sorted);
        SortedMap<Integer, int[]> groups = new TreeMap<>();
        int start = 0;
        for (int end = 1; end <= sorted.length; end++) {
            if (end == sorted.length || sorted[end] >> Integer.SIZE != sorted[start] >> Integer.SIZE) {
                int[] members = Arrays.stream(sorted, start, end)
                        .mapToInt(pair -> (int) pair)
                        .toArray();
                groups.put((int) (sorted[start] >> Integer.SIZE), members);
                start = end;
            }
        }
        return groups;
    }

    private void visit(Node node, int first, int depth, double worst, double[] x, int at) {
        if (worst > node.band()) {
            return;
        }
        if (node instanceof Node.Fork fork) {
            if (depth == margins.length) {
                margins = Arrays.copyOf(margins, 2 * depth);
            }
            double margin = fork.split().margin(x, at);
            margins[depth] = margin;
            visit(fork.left(), first, depth + 1, Math.max(worst, margin), x, at);
            margins[depth] = -margin;
            visit(fork.right(), first + fork.left().regions(), depth + 1, Math.max(worst, -margin), x, at);
        } else {
            add(first, depth, worst, node.band());
        }
    }

    private void add(int region, int depth, double worst, double band) {
        if (count == found.length) {
            found = Arrays.copyOf(found, 2 * count);
            weights = Arrays.copyOf(weights, 2 * count);
            outside = Arrays.copyOf(outside, 2 * count);
        }
        double share = 1;
        for (int level = 0; level < depth; level++) {
            share *= regions.weighting().share(margins[level], band);
        }
        found[count] = region;
        outside[count] = worst;
        weights[count++] = share;
    }
}
