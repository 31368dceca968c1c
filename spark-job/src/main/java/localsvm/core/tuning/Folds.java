package localsvm.core.tuning;

import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;

/** Each row's weight, dealt out to the folds that hold it out. */
final class Folds {
    static final int COUNT = 5;

    /**
     * A row with this many copies is a frequent case, which new data will repeat, so its copies are spread over the
     * folds. A row with fewer stays whole, or an accidental duplicate would reward overfitting.
     */
    private static final int FREQUENT = 2 * COUNT;

    private final double[][] heldOut;
    private final double[][] training;

    Folds(Rows rows, TaskType task) {
        heldOut = new double[COUNT][rows.size()];
        training = new double[COUNT][rows.size()];
        // Rows come in hash order, so dealing them in turn is random; sorting by class first keeps the classes' shares.
        int[] order = task == TaskType.CLASSIFICATION ? Stats.order(rows.label) : Stats.range(rows.size());
        for (int turn = 0; turn < order.length; turn++) {
            int i = order[turn];
            for (int fold = 0; fold < COUNT; fold++) {
                double share = rows.copies[i] >= FREQUENT ? 1.0 / COUNT : turn % COUNT == fold ? 1 : 0;
                heldOut[fold][i] = share * rows.weight[i];
                training[fold][i] = (1 - share) * rows.weight[i];
            }
        }
    }

    double[] heldOut(int fold) {
        return heldOut[fold];
    }

    double[] training(int fold) {
        return training[fold];
    }
}
