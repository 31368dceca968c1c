package localsvm.core.linalg;

/** Arithmetic on whole arrays, in a fixed order. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int k = 0; k < x.length; k++) {
            sum += x[k] * y[k];
        }
        return sum;
    }

    /** y += factor · x. */
    public static void add(double factor, double[] x, double[] y) {
        for (int k = 0; k < y.length; k++) {
            y[k] += factor * x[k];
        }
    }

    /** y + factor · x, as a new array. */
    public static double[] plus(double[] y, double factor, double[] x) {
        double[] sum = y.clone();
        add(factor, x, sum);
        return sum;
    }
}
