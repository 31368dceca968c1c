package localsvm.core.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A block of labelled rows, stored by field. Nothing changes the arrays once the block is built.
 *
 * <p>A row stands for {@code copies} input rows that agree in features and label. Its values are raw features before
 * the plan maps them, and coordinates after; {@code offset} is what the global machine adds to a score there.
 */
public final class Rows implements Serializable {
    /** A row that stands for millions of copies keeps this many of their ids. */
    public static final int MAX_IDS = 1_000;

    public static final String[] NO_IDS = {};

    private static final long serialVersionUID = 1L;

    public final int width;
    /** Row by row: value j of row i is at {@code i * width + j}. */
    public final double[] values;

    public final double[] label;

    /** Row by row, {@link #offsets} for each: one in all, or one per class. */
    public final double[] offset;

    public final int offsets;

    /** The scaled features, which a model with a global machine keeps beside the coordinates; row by row. */
    public final float[] scaled;

    public final int scaledWidth;

    public final double[] weight;

    /** The weight of the heaviest case in a row: of one of its copies, or the unit of a table whose weights are counts. */
    public final float[] heaviest;

    public final long[] copies;
    public final long[] hash;
    public final String[][] ids;

    /** A block of zeros, for its maker to fill. */
    public Rows(int size, int width) {
        this(size, width, 1, 0);
    }

    private Rows(int size, int width, int offsets, int scaledWidth) {
        this(
                width,
                new double[Math.multiplyExact(size, width)],
                new double[size],
                new double[size * offsets],
                new double[size],
                new float[size],
                new long[size],
                new long[size],
                new float[size * scaledWidth]);
    }

    /** A block of the given fields, with no ids yet. */
    public Rows(
            int width,
            double[] values,
            double[] label,
            double[] offset,
            double[] weight,
            float[] heaviest,
            long[] copies,
            long[] hash,
            float[] scaled) {
        this.width = width;
        this.values = values;
        this.label = label;
        this.offset = offset;
        this.weight = weight;
        this.heaviest = heaviest;
        this.copies = copies;
        this.hash = hash;
        this.scaled = scaled;
        offsets = label.length == 0 ? 1 : offset.length / label.length;
        scaledWidth = label.length == 0 ? 0 : scaled.length / label.length;
        ids = new String[label.length][];
        Arrays.fill(ids, NO_IDS);
    }

    /** Rows of weight 1, with their positions as ids. */
    public static Rows of(double[][] features, double[] labels) {
        Rows rows = new Rows(labels.length, features[0].length);
        for (int i = 0; i < labels.length; i++) {
            rows.set(i, features[i], labels[i], 1, 0);
            rows.ids[i] = new String[] {Integer.toString(i)};
        }
        return rows;
    }

    /** Fills row i from one input row. */
    public void set(int i, double[] features, double rowLabel, double rowWeight, long seed) {
        set(i, features, rowLabel, rowWeight, seed, Stats.range(width));
    }

    /** The same, with the features hashed in the given order. */
    public void set(int i, double[] features, double rowLabel, double rowWeight, long seed, int[] hashOrder) {
        System.arraycopy(features, 0, values, i * width, width);
        label[i] = rowLabel;
        // A float's 24 bits add up exactly in a double, so merged weights do not depend on the order of merging.
        heaviest[i] = (float) rowWeight;
        weight[i] = heaviest[i];
        copies[i] = 1;
        hash[i] = Hashing.row(seed, features, hashOrder, rowLabel);
    }

    public int size() {
        return label.length;
    }

    public double value(int row, int column) {
        return values[row * width + column];
    }

    /** An output's offset. Quantiles share the one that a regression has. */
    public double offset(int row, int output) {
        return offset[row * offsets + Math.min(output, offsets - 1)];
    }

    public double[] row(int i) {
        return Arrays.copyOfRange(values, i * width, (i + 1) * width);
    }

    public double[] column(int column) {
        double[] cells = new double[size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = value(i, column);
        }
        return cells;
    }

    public double totalWeight() {
        return Stats.sum(weight);
    }

    /** The number of input rows that these rows stand for. */
    public long totalCopies() {
        return Arrays.stream(copies).sum();
    }

    /** The independent cases that a row is worth as evidence. Copies of uneven weight are worth fewer than their number. */
    public long cases(int i) {
        return Math.max(1, Math.round(weight[i] / heaviest[i]));
    }

    /** Those of each row. */
    public long[] cases() {
        return IntStream.range(0, size()).mapToLong(this::cases).toArray();
    }

    public long totalCases() {
        return Arrays.stream(cases()).sum();
    }

    /** For a block's maker: gives a row another weight, shared among the same cases. */
    public void reweigh(int i, double newWeight) {
        heaviest[i] = weight[i] > 0 ? (float) (heaviest[i] / weight[i] * newWeight) : (float) newWeight;
        weight[i] = newWeight;
    }

    /** The same rows, sharing their arrays but for those given and the list of ids. */
    public Rows with(float[] newHeaviest, long[] newHash) {
        Rows copy = new Rows(width, values, label, offset, weight, newHeaviest, copies, newHash, scaled);
        System.arraycopy(ids, 0, copy.ids, 0, size());
        return copy;
    }

    /** For a block's maker: multiplies each weight by its class's factor, if there are classes. Returns this. */
    public Rows weighByClass(double[] classWeights) {
        for (int i = 0; i < size() && classWeights.length > 0; i++) {
            // Rounded as in set, so that merging stays exact.
            weight[i] = (float) (weight[i] * classWeights[(int) label[i]]);
            heaviest[i] = (float) (heaviest[i] * classWeights[(int) label[i]]);
        }
        return this;
    }

    public Rows select(int[] positions) {
        Rows selected = new Rows(positions.length, width, offsets, scaledWidth);
        for (int i = 0; i < positions.length; i++) {
            selected.copy(i, this, positions[i]);
        }
        return selected;
    }

    public Rows filter(IntPredicate keep) {
        return select(IntStream.range(0, size()).filter(keep).toArray());
    }

    public Rows head(int limit) {
        return size() <= limit ? this : select(Stats.range(limit));
    }

    /**
     * About so many rows in hash order, whose copies are in proportion to these rows'. It is a priority sample: a row with many copies
     * stays with fewer, and the others stay by chance. Of rows that have one copy each, it is the head.
     */
    public Rows thinned(int limit) {
        if (size() <= limit) {
            return this;
        }
        double[] priority = new double[size()];
        Arrays.setAll(priority, i -> copies[i] * (size() + 1.0) / (i + 1));
        double cut = Stats.smallest(priority.clone(), size(), size() - limit - 1);
        Rows kept = filter(i -> priority[i] > cut);
        for (int i = 0; i < kept.size(); i++) {
            long fewer = Math.max(1, Math.round(kept.copies[i] / cut));
            kept.weight[i] *= fewer / (double) kept.copies[i];
            kept.copies[i] = fewer;
        }
        return kept;
    }

    /** The same rows with all values zero and of another width, for a mapping to fill. */
    public Rows blank(int newWidth) {
        return blank(newWidth, offsets, scaledWidth);
    }

    /** The same, with the offsets or the scaled features zero too where their number changes. */
    public Rows blank(int newWidth, int newOffsets, int newScaledWidth) {
        Rows blank = new Rows(size(), newWidth, newOffsets, newScaledWidth);
        for (int i = 0; i < size(); i++) {
            blank.copyFields(i, this, i);
        }
        return blank;
    }

    public static Rows concat(int width, List<Rows> blocks) {
        if (blocks.size() == 1) {
            return blocks.get(0);
        }
        Rows all = new Rows(
                blocks.stream().mapToInt(Rows::size).sum(),
                width,
                blocks.stream().mapToInt(block -> block.offsets).max().orElse(1),
                blocks.stream().mapToInt(block -> block.scaledWidth).max().orElse(0));
        int next = 0;
        for (Rows block : blocks) {
            for (int i = 0; i < block.size(); i++) {
                all.copy(next++, block, i);
            }
        }
        return all;
    }

    /** The canonical form: sorted by hash, with equal rows merged into one weighted row that keeps their ids. */
    public Rows merged() {
        return merged(Integer.MAX_VALUE);
    }

    /** The first {@code limit} rows of the canonical form: a seeded sample of the distinct rows. */
    public Rows merged(int limit) {
        int[] order = Stats.order(hash);
        int[] starts = IntStream.rangeClosed(0, order.length)
                .filter(i -> i == 0 || i == order.length || hash[order[i]] != hash[order[i - 1]])
                .toArray();
        Rows merged = new Rows(Math.min(limit, starts.length - 1), width, offsets, scaledWidth);
        for (int i = 0; i < merged.size(); i++) {
            merged.copy(i, this, order[starts[i]]);
            if (starts[i + 1] - starts[i] > 1) {
                merged.absorb(i, this, Arrays.copyOfRange(order, starts[i], starts[i + 1]));
            }
        }
        return merged;
    }

    private void absorb(int i, Rows from, int[] equalRows) {
        weight[i] = 0;
        copies[i] = 0;
        List<String> allIds = new ArrayList<>();
        for (int row : equalRows) {
            weight[i] += from.weight[row];
            heaviest[i] = Math.max(heaviest[i], from.heaviest[row]);
            copies[i] += from.copies[row];
            Collections.addAll(allIds, from.ids[row]);
        }
        Collections.sort(allIds);
        ids[i] = allIds.subList(0, Math.min(MAX_IDS, allIds.size())).toArray(NO_IDS);
    }

    private void copy(int i, Rows from, int row) {
        System.arraycopy(from.values, row * width, values, i * width, width);
        copyFields(i, from, row);
    }

    private void copyFields(int i, Rows from, int row) {
        label[i] = from.label[row];
        if (offsets == from.offsets) {
            System.arraycopy(from.offset, row * offsets, offset, i * offsets, offsets);
        }
        if (scaledWidth == from.scaledWidth) {
            System.arraycopy(from.scaled, row * scaledWidth, scaled, i * scaledWidth, scaledWidth);
        }
        weight[i] = from.weight[row];
        heaviest[i] = from.heaviest[row];
        copies[i] = from.copies[row];
        hash[i] = from.hash[row];
        ids[i] = from.ids[row];
    }
}
