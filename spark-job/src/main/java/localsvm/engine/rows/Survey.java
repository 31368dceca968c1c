package localsvm.engine.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Hashing;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.model.Task;
import localsvm.core.simd.Simd;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the data: counts, faults, a fingerprint and a bounded sample. The sample is the distinct rows with the
 * smallest hashes, so nothing here depends on row order or partitioning.
 */
public final class Survey implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MAX_SAMPLE_ROWS = 1 << 16;
    private static final int MAX_SAMPLE_CELLS = 1 << 22;
    /** Past this many cells in all the partitions' samples, a first pass finds the hashes that will stay. */
    private static final int MAX_SENT_CELLS = 1 << 24;

    private final int sampleLimit;
    private final Task task;
    private final TreeMap<Integer, Long> partitionRows = new TreeMap<>();
    private final double[] classTotals;
    private final LabelTotals totals = new LabelTotals();
    private final TreeSet<String> slowReasons = new TreeSet<>();
    private Rows sample;
    private long rows;
    private long badFeatures;
    private long badLabels;
    private long badWeights;
    private int topClass = -1;
    private double minLabel = Double.POSITIVE_INFINITY;
    private double maxLabel = Double.NEGATIVE_INFINITY;
    private double maxWeight;
    private long fingerprint;

    private Survey(int width, int sampleLimit, Task task) {
        this.sampleLimit = sampleLimit;
        this.task = task;
        classTotals = new double[task.classes()];
        sample = new Rows(0, width);
    }

    public static int sampleLimit(int width) {
        return within(MAX_SAMPLE_ROWS, width);
    }

    /** The plan's sample is larger for a classifier, whose labels each say less. */
    public static int sampleLimit(int width, TaskType task) {
        return within(task == TaskType.CLASSIFICATION ? 4 * MAX_SAMPLE_ROWS : MAX_SAMPLE_ROWS, width);
    }

    private static int within(int rows, int width) {
        return Math.min(rows, Math.max(1_000, MAX_SAMPLE_CELLS / width));
    }

    /** Surveys the blocks, and refuses rows that cannot be used. */
    public static Survey of(Examples examples, JavaRDD<Rows> blocks, int width, int sampleLimit, TaskType type) {

        Task task = Task.widest(type);
        Survey survey = new Survey(width, sampleLimit, task);
        if (blocks.getNumPartitions() > 0) {
            long maxHash = (long) blocks.getNumPartitions() * sampleLimit * width > MAX_SENT_CELLS
                    ? lastSampled(blocks, sampleLimit)
                    : Long.MAX_VALUE;
            JavaRDD<Survey> parts = blocks.mapPartitionsWithIndex(
                    (partition, source) -> {
                        Survey part = new Survey(width, sampleLimit, task);
                        source.forEachRemaining(block -> part.add(partition, block, maxHash));
                        return List.of(part).iterator();
                    },
                    true);
            survey = Transport.reduce(parts, Survey::merge);
        }
        survey.refuseFaults(examples);
        return survey;
    }

    private static long lastSampled(JavaRDD<Rows> blocks, int limit) {
        long[] smallest = Transport.reduce(
                blocks.mapPartitions(source -> {
                    long[] kept = {};
                    while (source.hasNext()) {
                        Rows block = source.next();
                        kept = smallest(
                                kept,
                                IntStream.range(0, block.size())
                                        .filter(i -> block.weight[i] > 0)
                                        .mapToLong(i -> block.hash[i])
                                        .toArray(),
                                limit);
                    }
                    return List.of(kept).iterator();
                }),
                (left, right) -> smallest(left, right, limit));
        return smallest.length < limit ? Long.MAX_VALUE : smallest[limit - 1];
    }

    private static long[] smallest(long[] left, long[] right, int limit) {
        return LongStream.concat(Arrays.stream(left), Arrays.stream(right))
                .sorted()
                .distinct()
                .limit(limit)
                .toArray();
    }

    private void add(int partition, Rows block, long maxHash) {
        Simd.slowReason().ifPresent(slowReasons::add);
        partitionRows.merge(partition, (long) block.size(), Long::sum);
        for (int i = 0; i < block.size(); i++) {
            count(block, i);
        }
        if (sampleLimit > 0) {
            long largest = sample.size() == sampleLimit ? sample.hash[sampleLimit - 1] : maxHash;
            Rows candidates = block.filter(i -> block.weight[i] > 0 && block.hash[i] <= largest);
            Arrays.fill(candidates.ids, Rows.NO_IDS);
            addToSample(candidates);
        }
    }

    private void count(Rows block, int i) {
        boolean finite = true;
        for (int j = 0; j < block.width; j++) {
            finite &= Double.isFinite(block.value(i, j));
        }
        double label = block.label[i];
        double weight = block.weight[i];
        boolean goodLabel = task.accepts(label);
        badFeatures += finite ? 0 : 1;
        badLabels += goodLabel ? 0 : 1;
        badWeights += weight >= 0 && Double.isFinite(weight) ? 0 : 1;
        if (goodLabel && label >= 0 && label < classTotals.length) {
            classTotals[(int) label] += weight;
            topClass = Math.max(topClass, (int) label);
        }
        if (weight > 0) {
            rows++;
            totals.add(label, weight);
            maxWeight = Math.max(maxWeight, weight);
            minLabel = Math.min(minLabel, label);
            maxLabel = Math.max(maxLabel, label);
            // Ids are left out, since they may be the rows' positions.
            fingerprint += Hashing.combine(block.hash[i], Double.doubleToLongBits(weight));
        }
    }

    private void addToSample(Rows more) {
        sample = (sample.size() == 0 ? more : Rows.concat(more.width, List.of(sample, more))).merged(sampleLimit);
    }

    private Survey merge(Survey other) {
        partitionRows.putAll(other.partitionRows);
        slowReasons.addAll(other.slowReasons);
        Arrays.setAll(classTotals, k -> classTotals[k] + other.classTotals[k]);
        addToSample(other.sample);
        rows += other.rows;
        totals.merge(other.totals);
        badFeatures += other.badFeatures;
        badLabels += other.badLabels;
        badWeights += other.badWeights;
        topClass = Math.max(topClass, other.topClass);
        minLabel = Math.min(minLabel, other.minLabel);
        maxLabel = Math.max(maxLabel, other.maxLabel);
        fingerprint += other.fingerprint;
        maxWeight = Math.max(maxWeight, other.maxWeight);
        return this;
    }

    private void refuseFaults(Examples examples) {
        // A bad exposure shows as a bad label or weight, or as a weight of 0.
        if (badLabels + badWeights > 0
                || rows
                        < partitionRows.values().stream()
                                .mapToLong(Long::longValue)
                                .sum()) {
            examples.refuseBadExposures();
        }
        refuse(
                badFeatures,
                examples::features,
                "that are null or hold NaN or infinity. Fill them in, as ColumnEncoder does, or drop them");
        refuse(badLabels, () -> examples.label() == null ? null : examples.nameOf(Role.LABEL), task.labelFault());
        refuse(
                badWeights,
                () -> examples.has(Role.WEIGHT) ? examples.nameOf(Role.WEIGHT) : null,
                "that are null, NaN, infinite, above 3e38 or negative. Correct or drop them");
        if (rows == 0) {
            throw new BadInputException(
                    partitionRows.isEmpty()
                            ? "The data has no rows. Check its path and filters."
                            : "Every row has a weight of 0. Give some a positive weight.");
        }
    }

    private static void refuse(long count, Supplier<@Nullable String> column, String fault) {
        if (count > 0) {
            throw new BadInputException(
                    "The column '" + column.get() + "' has " + count + (count == 1 ? " row " : " rows ") + fault + ".");
        }
    }

    /** The rows of positive weight. */
    public long rows() {
        return rows;
    }

    /** The largest weight of one input row. */
    public double maxWeight() {
        return maxWeight;
    }

    /** Why some executors will run the hot loops slowly. */
    public Set<String> slowReasons() {
        return slowReasons;
    }

    public LabelTotals totals() {
        return totals;
    }

    public Rows sample() {
        return sample;
    }

    /** Whether the sample holds every distinct row. */
    public boolean complete() {
        return sample.size() < sampleLimit;
    }

    public double distinctRows() {
        return Math.min((double) rows, distinctRows(sample, sampleLimit));
    }

    /** The number of distinct rows, from how far the smallest {@code limit} hashes reach. */
    static double distinctRows(Rows smallest, int limit) {
        return smallest.size() < limit
                ? smallest.size()
                : Math.max(limit, (limit - 1) * 0x1p63 / smallest.hash[limit - 1]);
    }

    /** One more than the largest class index seen. */
    public int classes() {
        return topClass + 1;
    }

    public double[] classTotals(int classes) {
        return Arrays.copyOf(classTotals, classes);
    }

    public double labelRange(Task ofModel) {
        return ofModel.labelRange(minLabel, maxLabel);
    }

    public long fingerprint() {
        return fingerprint;
    }

    /** The position of each partition's first row. */
    public long[] firstRows(int partitions) {
        long[] first = new long[partitions];
        for (int partition = 1; partition < partitions; partition++) {
            first[partition] = first[partition - 1] + partitionRows.getOrDefault(partition - 1, 0L);
        }
        return first;
    }

    /** Refuses data with a class beyond those of a model. */
    public void refuseNewClass(List<String> known) {
        if (classes() > known.size()) {
            throw new BadInputException("The data has a class that the model does not know. It knows "
                    + Names.list(known) + ". Run train on it.");
        }
    }
}
