package localsvm.core.tuning;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;

/** Each row's weight, less its validation share, dealt out to the folds that hold it out. */
final class Folds {
    static final int COUNT = Holdout.FOLDS;

    /** The validation rows are scored in this many parts, where their count would otherwise bias a calibration. */
    static final int VALIDATION_PARTS = 4;

    private final Rows rows;

    private final double[] all;
    private final double[][] heldOut;
    private final double[][] training;

    Folds(Rows rows, TaskType task, Holdout holdout) {
        this.rows = rows;
        all = new double[rows.size()];
        Arrays.setAll(all, i -> (1 - holdout.validationShare(rows, i)) * rows.weight[i]);
        heldOut = new double[COUNT][rows.size()];
        training = new double[COUNT][rows.size()];
        int[] own = holdout.independent() ? dealRows(rows, task) : dealBuckets(rows, holdout.kind());
        boolean inTime = holdout.kind() == Holdout.Kind.PERIODS;
        for (int i = 0; i < own.length; i++) {
            double[] dealt = holdout.sharesOut(rows, i) && all[i] > 0 ? holdout.dealt(rows, i) : null;
            double inFolds = dealt == null ? 1 : Arrays.stream(dealt, 0, COUNT).sum();
            for (int fold = 0; fold < COUNT; fold++) {
                double share = dealt != null ? dealt[fold] / inFolds : own[i] == fold ? 1 : 0;
                // No rows are earlier than the last fold's. Candidates are not compared on it.
                boolean tooLate = inTime && own[i] < fold && fold < COUNT - 1;
                heldOut[fold][i] = share * all[i];
                training[fold][i] = tooLate ? 0 : (1 - share) * all[i];
            }
        }
    }

    /** Rows come in hash order, so dealing them in turn is random; sorting by class first keeps the classes' shares. */
    private int[] dealRows(Rows rows, TaskType task) {
        int[] fold = new int[rows.size()];
        int turn = 0;
        for (int i : task == TaskType.CLASSIFICATION ? Stats.order(rows.label) : Stats.range(rows.size())) {
            fold[i] = all[i] > 0 ? turn++ % COUNT : 0;
        }
        return fold;
    }

    /** Groups are dealt in turn, and periods in runs from the latest. */
    private int[] dealBuckets(Rows rows, Holdout.Kind kind) {
        int[] buckets = IntStream.range(0, all.length)
                .filter(i -> all[i] > 0)
                .map(i -> Holdout.bucket(rows.hash[i]))
                .sorted()
                .distinct()
                .toArray();
        return Arrays.stream(rows.hash)
                .mapToInt(hash -> Math.max(0, Arrays.binarySearch(buckets, Holdout.bucket(hash))))
                .map(rank -> kind == Holdout.Kind.GROUPS
                        ? rank % COUNT
                        : COUNT - 1 - rank * COUNT / Math.max(1, buckets.length))
                .toArray();
    }

    /** The weight that the folds share between them. */
    double[] all() {
        return all;
    }

    double[] heldOut(int fold) {
        return heldOut[fold];
    }

    double[] training(int fold) {
        return training[fold];
    }

    /** A part holds whole groups. */
    int validationPart(int i) {
        return Holdout.bucket(rows.hash[i]) % VALIDATION_PARTS;
    }

    /** The weight of all the rows but one part of the validation rows. */
    double[] withoutValidationPart(int part) {
        return IntStream.range(0, all.length)
                .mapToDouble(i -> validationPart(i) == part ? all[i] : rows.weight[i])
                .toArray();
    }
}
