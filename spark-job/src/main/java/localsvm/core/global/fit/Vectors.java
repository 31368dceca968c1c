package localsvm.core.global.fit;

/** Arithmetic on whole arrays, in a fixed order. */
final class Vectors {
    private Vectors() {}

    static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int k = 0; k < x.length; k++) {
            sum += x[k] * y[k];
        }
        return sum;
    }

    /** y += factor · x. */
    static void add(double factor, double[] x, double[] y) {
        for (int k = 0; k < y.length; k++) {
            y[k] += factor * x[k];
        }
    }

    /** y + factor · x, as a new array. */
    static double[] plus(double[] y, double factor, double[] x) {
        double[] sum = y.clone();
        add(factor, x, sum);
        return sum;
    }
}
