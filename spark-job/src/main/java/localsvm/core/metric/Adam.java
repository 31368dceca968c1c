package localsvm.core.metric;

import localsvm.core.data.Stats;

/** Gradient steps of a steady size, whatever the gradient's own (Kingma and Ba). */
final class Adam {
    private static final double MOMENTUM = 0.8;
    private static final double MEMORY = 0.98;

    private final double[] mean;
    private final double[] square;
    private final double pooling;
    private int steps;

    /** @param pooling how far each parameter's step size is judged by all of them, from 0 to 1 */
    Adam(int parameters, double pooling) {
        mean = new double[parameters];
        square = new double[parameters];
        this.pooling = pooling;
    }

    /** Moves the parameters downhill by about {@code rate} each, keeping them within ±limit. */
    void step(double[] parameters, double[] gradient, double rate, double limit) {
        steps++;
        for (int k = 0; k < mean.length; k++) {
            mean[k] += (1 - MOMENTUM) * (gradient[k] - mean[k]);
            square[k] += (1 - MEMORY) * (gradient[k] * gradient[k] - square[k]);
        }
        double pooled = Stats.sum(square) / square.length;
        double correction = Math.sqrt(1 - Math.pow(MEMORY, steps)) / (1 - Math.pow(MOMENTUM, steps));
        for (int k = 0; k < mean.length; k++) {
            double size = Math.sqrt((1 - pooling) * square[k] + pooling * pooled);
            if (size > 1e-12) {
                parameters[k] = Stats.clamp(parameters[k] - rate * correction * mean[k] / size, -limit, limit);
            }
        }
    }
}
