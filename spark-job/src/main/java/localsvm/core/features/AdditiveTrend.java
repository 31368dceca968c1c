package localsvm.core.features;

import localsvm.core.data.Curve;

/** A sum of one function per scaled feature: a curve for a number, and a table for a category. */
public record AdditiveTrend(double intercept, Curve[] curves, double[][] tables) implements Trend {
    @Override
    public double at(double[] scaled, int at) {
        double sum = intercept;
        for (int j = 0; j < curves.length + tables.length; j++) {
            sum += term(j, scaled[at + j]);
        }
        return sum;
    }

    private double term(int coordinate, double value) {
        return coordinate < curves.length
                ? curves[coordinate].at(value)
                : tables[coordinate - curves.length][(int) value];
    }
}
