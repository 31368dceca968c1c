package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Stats;

/** The weight of each class at each score. It is exact up to a limit on distinct scores, and past it rounds them. */
final class RocCounts implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int LIMIT = 1 << 18;
    private static final int PACKED_LIMIT = 1 << 16;

    private double[] scores = new double[64];
    private double[] positive = new double[64];
    private double[] negative = new double[64];
    private int size;
    private int droppedBits;

    void add(double score, double positiveWeight, double negativeWeight) {
        if (size == 2 * LIMIT) {
            shrinkTo(LIMIT);
        } else if (size == scores.length) {
            resize(Math.min(2 * LIMIT, 2 * size + 1));
        }
        scores[size] = score + 0.0;
        positive[size] = positiveWeight;
        negative[size++] = negativeWeight;
    }

    void pack() {
        if (size > PACKED_LIMIT) {
            shrinkTo(PACKED_LIMIT);
        }
        resize(size);
    }

    private void shrinkTo(int limit) {
        compact();
        while (size > limit) {
            droppedBits = Math.max(32, droppedBits + 1);
            compact();
        }
    }

    private void resize(int capacity) {
        scores = Arrays.copyOf(scores, capacity);
        positive = Arrays.copyOf(positive, capacity);
        negative = Arrays.copyOf(negative, capacity);
    }

    void merge(RocCounts other) {
        droppedBits = Math.max(droppedBits, other.droppedBits);
        for (int i = 0; i < other.size; i++) {
            add(other.scores[i], other.positive[i], other.negative[i]);
        }
    }

    /** Sorts by score, and joins equal scores. */
    private void compact() {
        double[] rounded = Arrays.stream(scores, 0, size)
                .map(score -> Double.longBitsToDouble(Double.doubleToLongBits(score) >> droppedBits << droppedBits))
                .toArray();
        double[] oldPositive = positive;
        double[] oldNegative = negative;
        positive = new double[scores.length];
        negative = new double[scores.length];
        size = 0;
        for (int i : Stats.order(rounded)) {
            if (size == 0 || rounded[i] != scores[size - 1]) {
                scores[size++] = rounded[i];
            }
            positive[size - 1] += oldPositive[i];
            negative[size - 1] += oldNegative[i];
        }
    }

    /** The area under the ROC curve, ties counting half; NaN unless both classes were seen. */
    double area() {
        compact();
        double below = 0;
        double ordered = 0;
        for (int i = 0; i < size; i++) {
            ordered += positive[i] * (below + negative[i] / 2);
            below += negative[i];
        }
        return ordered / (below * Arrays.stream(positive, 0, size).sum());
    }
}
