package localsvm.engine.fit;

import breeze.linalg.DenseVector;
import breeze.linalg.DenseVector$;
import breeze.optimize.DiffFunction;
import breeze.optimize.LBFGS;
import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicBoolean;
import localsvm.core.linalg.Minimizer;
import scala.Tuple2;

/**
 * Breeze's L-BFGS, on the driver. No call here has a Scala collection in its signature, so it links on Scala 2.12 and
 * 2.13 alike.
 */
public final class BreezeMinimizer implements Minimizer {
    private static final int MAX_STEPS = 500;
    private static final int HISTORY = 10;
    private static final AtomicBoolean LOADING = new AtomicBoolean();
    /** On the gradient, relative to the value. Much less, and rounding would stall the line search. */
    private static final double TOLERANCE = 1e-6;

    /** Breeze takes seconds to load its classes, which this gets done while a fit does other work. */
    public static void preload() {
        if (!LOADING.getAndSet(true)) {
            Thread thread = new Thread(
                    () -> new BreezeMinimizer()
                            .minimize(
                                    (x, gradient) -> {
                                        gradient[0] = x[0];
                                        return x[0] * x[0] / 2;
                                    },
                                    new double[] {1}),
                    "localsvm-load-breeze");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public double[] minimize(Smooth function, double[] start) {
        LBFGS<DenseVector<Object>> search = new LBFGS<>(MAX_STEPS, HISTORY, TOLERANCE, DenseVector.space_Double());

        return values(search.minimize(diffFunction(function), vector(start.clone())));
    }

    /** Breeze specialises vectors of doubles, and only its factory makes that kind. */
    private static DenseVector<Object> vector(double[] values) {
        return DenseVector$.MODULE$.apply((Object) values);
    }

    private static double[] values(DenseVector<Object> vector) {
        return (double[]) vector.copy().data();
    }

    static Tuple2<Object, DenseVector<Object>> calculate(Smooth function, DenseVector<Object> x) {
        double[] gradient = new double[x.length()];
        double value = function.evaluate(values(x), gradient);
        return new Tuple2<>(value, vector(gradient));
    }

    /**
     * The lambda {@code x -> calculate(function, x)}. DiffFunction inherits two {@code apply} methods that clash in Java,
     * so javac lets nothing implement it, and the lambda is linked here as javac would link it.
     */
    @SuppressWarnings("unchecked")
    private static DiffFunction<DenseVector<Object>> diffFunction(Smooth function) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            CallSite factory = LambdaMetafactory.metafactory(
                    lookup,
                    "calculate",
                    MethodType.methodType(DiffFunction.class, Smooth.class),
                    MethodType.methodType(Tuple2.class, Object.class),
                    lookup.findStatic(
                            BreezeMinimizer.class,
                            "calculate",
                            MethodType.methodType(Tuple2.class, Smooth.class, DenseVector.class)),
                    MethodType.methodType(Tuple2.class, DenseVector.class));
            return (DiffFunction<DenseVector<Object>>) factory.getTarget().invoke(function);
        } catch (Throwable failure) {
            throw new IllegalStateException(
                    "This Spark's Breeze has a DiffFunction that localsvm cannot use.", failure);
        }
    }
}
