package localsvm.core.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which rows are held out together, and which are validation rows: those that no search of the plan reads a label of. A row's bucket
 * is the low bits of its hash, which {@link #rehash} sets from its group or time, so every sample and shuffle keeps it.
 *
 * @param firstValidation the validation rows are those of this bucket and the higher ones
 * @param timeCuts ascending: the last time of each period before the validation rows, and then the last time of all
 */
public record Holdout(Kind kind, int firstValidation, double[] timeCuts) implements Serializable {
    public static final int FOLDS = 5;
    public static final int BUCKETS = 1 << 10;

    /** The share of the rows that the plan's searches leave out, so that they can validate and calibrate the model. */
    public static final double VALIDATION_SHARE = 0.1;

    /** A row with this many copies is a frequent case, which new data will repeat, so its copies are shared out. */
    public static final int FREQUENT = 2 * FOLDS;

    /** Fewer rows than this cannot spare validation rows. */
    public static final int FEW_ROWS = 100;

    /** Independent rows, and no validation rows. */
    public static final Holdout NONE = new Holdout(Kind.ROWS, BUCKETS, new double[0]);

    /** The buckets from here on hold the latest rows. Below it, they ascend with time. */
    private static final int LATEST = 1_000;

    private static final int PERIODS = LATEST / FOLDS;
    private static final int MIN_GROUPS = 10;

    /** A step of so many buckets leads to the next fold, and about every tenth step into {@link #inTenth}. */
    private static final int TURN = 2 * FOLDS + 1;

    /** More copies than this are dealt in lots, which bounds the work. */
    private static final int MAX_LOTS = 1 << 12;

    /** What a fold holds whole. Groups can have times too, and the latest groups are then the validation rows. */
    public enum Kind {
        /** A row with its copies, unless it is frequent. */
        ROWS,
        /** One copy of a row. */
        COPIES,
        GROUPS,
        PERIODS
    }

    /** For rows with or without groups, given some of their times or none. */
    public static Holdout of(boolean grouped, double[] times, double validationShare) {
        if (times.length == 0) {
            return new Holdout(grouped ? Kind.GROUPS : Kind.ROWS, BUCKETS, times);
        }
        double[] distinct = Arrays.stream(times).sorted().distinct().toArray();
        if (distinct.length <= FOLDS) {
            throw new BadInputException(Message.of(
                    OptionName.TIME,
                    " needs at least " + (FOLDS + 1) + " different times, and the "
                            + (grouped ? "groups begin at " : "rows have ") + distinct.length
                            + ". Leave it out, or give finer times."));
        }
        int earlier = distinct.length - Math.max(1, (int) (validationShare * distinct.length));
        int periods = Math.min(PERIODS, earlier);
        double[] cuts = new double[periods + 1];
        Arrays.setAll(
                cuts, k -> k < periods ? distinct[(k + 1) * earlier / periods - 1] : distinct[distinct.length - 1]);
        return new Holdout(grouped ? Kind.GROUPS : Kind.PERIODS, LATEST, cuts);
    }

    /** With the highest buckets as validation rows, about this share of a sample, unless time has settled that. */
    public Holdout withValidation(Rows sample, double share) {
        int[] buckets =
                Arrays.stream(sample.hash).mapToInt(Holdout::bucket).sorted().toArray();
        long groups = Arrays.stream(buckets).distinct().count();
        if (kind == Kind.GROUPS && groups < MIN_GROUPS) {
            throw new BadInputException(Message.of(
                    OptionName.GROUP,
                    " needs at least " + MIN_GROUPS + " groups, and there are about " + groups
                            + ". Leave it out, or give a finer column."));
        }
        if (share == 0) {
            return withoutValidation();
        }
        // So few rows validate by their copies, whose buckets are spread evenly.
        int first = independent() && buckets.length < FEW_ROWS
                ? (int) ((1 - share) * BUCKETS)
                : Math.max(buckets[0] + 1, buckets[(int) ((1 - share) * buckets.length)]);
        return timeCuts.length > 0 ? this : new Holdout(kind, first, timeCuts);
    }

    public Holdout withoutValidation() {
        return new Holdout(kind, BUCKETS, timeCuts);
    }

    /** A refit may have none of the plan's latest rows, so with times it holds out a random tenth of its rows or groups. */
    public Holdout forRefit() {
        return validates() && timeCuts.length > 0
                ? new Holdout(kind == Kind.PERIODS ? Kind.ROWS : kind, LATEST - LATEST / 10, new double[0])
                : this;
    }

    /** The rows as {@link #forRefit} takes them: with random buckets in place of their periods'. */
    public Rows forRefit(Rows rows) {
        if (kind != Kind.PERIODS) {
            return rows;
        }
        Rows copy = rows.select(Stats.range(rows.size()));
        Arrays.setAll(copy.hash, i -> inBucket(rows.hash[i], (int) (rows.hash[i] / BUCKETS % LATEST)));
        return copy;
    }

    /** For independent rows: the same, with the copies of every row shared out. */
    public Holdout byCopy() {
        return new Holdout(Kind.COPIES, firstValidation, timeCuts);
    }

    public boolean validates() {
        return firstValidation < BUCKETS;
    }

    public boolean independent() {
        return kind == Kind.ROWS || kind == Kind.COPIES;
    }

    public static int bucket(long hash) {
        return (int) hash & (BUCKETS - 1);
    }

    /** The variance of a sum of rows' centred values. A bucket holds whole groups, so the buckets' sums are independent. */
    public static double varianceOfSum(long[] hashes, double[] values) {
        double[] byBucket = new double[BUCKETS];
        for (int i = 0; i < values.length; i++) {
            byBucket[bucket(hashes[i])] += values[i];
        }
        return Arrays.stream(byBucket).map(sum -> sum * sum).sum();
    }

    /** The fold of a row that is not independent. Among periods, fold 0 is the latest. */
    public static int fold(long hash) {
        return bucket(hash) % FOLDS;
    }

    /** A row's hash, with the bucket of its group or period. A time past the plan's last has no period. */
    public long rehash(long hash, long groupHash, double time) {
        int found = Arrays.binarySearch(timeCuts, time);
        int period = found >= 0 ? found : -found - 1;
        int periods = timeCuts.length - 1;
        int bucket;
        if (kind == Kind.GROUPS) {
            bucket = period == periods ? LATEST + Math.floorMod(groupHash, FOLDS) : Math.floorMod(groupHash, LATEST);
        } else if (period < periods) {
            int slot = period * PERIODS / periods;
            bucket = FOLDS * slot + FOLDS - 1 - slot * FOLDS / PERIODS;
        } else {
            bucket = period == periods ? LATEST : (int) (hash % LATEST);
        }
        return inBucket(hash, bucket);
    }

    public static long inBucket(long hash, int bucket) {
        return (Hashing.combine(hash, bucket) >>> 1 & -BUCKETS) | bucket;
    }

    /** Whether a row's copies, or the cases that its weight counts, are {@link #dealt}. Few copies usually stay whole, or an accidental duplicate would reward overfitting. */
    public boolean sharesOut(Rows rows, int i) {
        return independent() && rows.cases(i) >= (kind == Kind.COPIES ? 2 : FREQUENT);
    }

    /** The distinct rows, where each copy that is dealt counts as one. */
    public double observations(Rows rows) {
        return IntStream.range(0, rows.size())
                .mapToDouble(i -> sharesOut(rows, i) ? rows.cases(i) : 1)
                .sum();
    }

    /** The share of row i that is a validation row. */
    public double validationShare(Rows rows, int i) {
        if (sharesOut(rows, i)) {
            return dealt(rows, i)[FOLDS];
        }
        return bucket(rows.hash[i]) >= firstValidation ? 1 : 0;
    }

    /**
     * The shares of a row's copies in each fold, and then among the validation rows. They are dealt at random, since equal shares would
     * hold out an exact image of what is fitted, and so reward a fit of the noise.
     */
    public double[] dealt(Rows rows, int i) {
        int lots = (int) Math.min(MAX_LOTS, rows.cases(i));
        double[] shares = new double[FOLDS + 1];
        for (int lot = 0; lot < lots; lot++) {
            long hash = Hashing.combine(rows.hash[i], lot);
            shares[bucket(hash) >= firstValidation ? FOLDS : Math.floorMod(hash >> Integer.SIZE, FOLDS)]++;
        }
        Arrays.setAll(shares, k -> shares[k] / lots);
        return shares;
    }

    /** The rows that may shape the plan, each without its copies among the validation rows. */
    public Rows forPlanning(Rows rows) {
        if (!validates()) {
            return rows;
        }
        double[] left = new double[rows.size()];
        Arrays.setAll(left, i -> 1 - validationShare(rows, i));
        int[] positions =
                IntStream.range(0, left.length).filter(i -> left[i] > 0).toArray();
        Rows kept = rows.select(positions);
        for (int i = 0; i < kept.size(); i++) {
            double share = left[positions[i]];
            kept.weight[i] *= share;
            kept.copies[i] = Math.max(1, Math.round(share * kept.copies[i]));
        }
        return kept;
    }

    /**
     * For a search that holds out the first fold or {@link #inTenth}: the rows with their groups dealt in turn, from the largest. With few
     * groups, their own buckets would often leave those empty. The first fold's largest group falls into both.
     */
    public Rows withGroupsInTurn(Rows rows) {
        if (kind != Kind.GROUPS) {
            return rows;
        }
        double[] negatedSizes = new double[BUCKETS];
        Arrays.stream(rows.hash).forEach(hash -> negatedSizes[bucket(hash)]--);
        int[] largestFirst = Stats.order(negatedSizes);
        double[] foldShares = new double[FOLDS];
        for (int rank = 0; rank < BUCKETS; rank++) {
            foldShares[rank % FOLDS] -= negatedSizes[largestFirst[rank]] / rows.size();
        }
        int first = Stats.argMax(
                Arrays.stream(foldShares).map(Holdout::nearnessToAFold).toArray());
        int[] dealt = new int[BUCKETS];
        for (int rank = 0; rank < BUCKETS; rank++) {
            dealt[largestFirst[rank]] = Math.floorMod(TURN * (rank - first), LATEST);
        }
        return rows.with(
                rows.heaviest,
                Arrays.stream(rows.hash)
                        .map(hash -> inBucket(hash, dealt[bucket(hash)]))
                        .toArray());
    }

    /** The rows' share in each bucket that has some, but for the few buckets into which the latest groups are pooled. */
    public double[] groupShares(Rows rows) {
        double[] shares = new double[BUCKETS];
        double total = (double) rows.totalCopies();
        for (int i = 0; i < rows.size(); i++) {
            shares[bucket(rows.hash[i])] += (double) rows.copies[i] / total;
        }
        return Arrays.stream(shares).limit(LATEST).filter(share -> share > 0).toArray();
    }

    /** Groups can be very uneven. Half of the rows are too many to hold out. */
    private static double nearnessToAFold(double share) {
        return share < 0.5 ? -Math.abs(Math.log(share * FOLDS)) : Double.NEGATIVE_INFINITY;
    }

    /** Whether a row is among a tenth that a step of the planning holds out. */
    public boolean inTenth(long hash) {
        return kind == Kind.PERIODS ? bucket(hash) >= 0.9 * LATEST : bucket(hash) / FOLDS % 10 == 0;
    }

    /** Rows in random order, reordered so that any first part can be fitted and the rest held out. */
    public Rows inFittingOrder(Rows rows) {
        return independent()
                ? rows
                : rows.select(Stats.order(Arrays.stream(rows.hash)
                        .map(hash -> kind == Kind.PERIODS ? bucket(hash) : Hashing.combine(rows.hash[0], bucket(hash)))
                        .toArray()));
    }
}
