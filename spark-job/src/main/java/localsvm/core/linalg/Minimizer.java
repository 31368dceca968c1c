package localsvm.core.linalg;

/** Minimises a smooth convex function. The engine supplies one, so that the core needs no optimisation library. */
public interface Minimizer {
    /** A function with its gradient. */
    interface Smooth {
        /** The value at x. Adds the gradient there to {@code gradient}, which starts at zero. */
        double evaluate(double[] x, double[] gradient);
    }

    double[] minimize(Smooth function, double[] start);
}
