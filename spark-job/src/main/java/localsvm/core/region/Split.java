package localsvm.core.region;

import java.io.Serializable;

/** A border between two sets of regions. */
public sealed interface Split extends Serializable {
    /** The signed distance to the border of the point that starts at {@code x[at]}: negative on the left. */
    double margin(double[] x, int at);

    /** The same border, moved {@code distance} to the right. */
    Split moved(double distance);

    /** One numeric coordinate against a threshold. */
    record Axis(int coordinate, double threshold) implements Split {
        @Override
        public double margin(double[] x, int at) {
            return x[at + coordinate] - threshold;
        }

        @Override
        public Split moved(double distance) {
            return new Axis(coordinate, threshold + distance);
        }
    }

    /** One categorical coordinate: a category's margin is its entry of {@code side}, and an unseen one's is 0. */
    record Category(int coordinate, float[] side, double threshold) implements Split {
        @Override
        public double margin(double[] x, int at) {
            return entry(side, x[at + coordinate]) - threshold;
        }

        @Override
        public Split moved(double distance) {
            return new Category(coordinate, side, threshold + distance);
        }
    }

    /** A hyperplane with a unit normal, which has one entry per numeric coordinate and one per category. */
    record Plane(float[] numeric, float[][] categories, double threshold) implements Split {
        @Override
        public double margin(double[] x, int at) {
            double sum = 0;
            for (int j = 0; j < numeric.length; j++) {
                sum += numeric[j] * x[at + j];
            }
            for (int c = 0; c < categories.length; c++) {
                sum += entry(categories[c], x[at + numeric.length + c]);
            }
            return sum - threshold;
        }

        @Override
        public Split moved(double distance) {
            return new Plane(numeric, categories, threshold + distance);
        }
    }

    private static double entry(float[] table, double category) {
        return category < table.length ? table[(int) category] : 0;
    }
}
