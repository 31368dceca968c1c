package localsvm.core.loss;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * The losses on offer. A new one is a line here, which makes it for classification and for regression, or gives null for
 * a task that it does not serve.
 */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
public enum LossType {
    LOGISTIC(spec -> LogisticLoss.classification(), spec -> LogisticLoss.regression(1, 2)),
    HINGE(spec -> QuadraticLoss.hinge(), null),
    ASYMMETRIC_LOGISTIC(null, spec -> LogisticLoss.regression(spec.c1(), spec.c2())),
    EPSILON_INSENSITIVE(null, spec -> QuadraticLoss.epsilonInsensitive(spec.epsilon())),
    HUBER(null, spec -> QuadraticLoss.huber(spec.delta())),
    PINBALL(null, spec -> QuadraticLoss.pinball(spec.tau())),
    LEAST_SQUARES(null, spec -> QuadraticLoss.leastSquares()),
    EXPECTILE(null, spec -> QuadraticLoss.expectile(spec.tau())),
    POISSON(null, spec -> LossSpec.rate(1, LossType.ANY_CAP, 1)),
    TWEEDIE(null, spec -> LossSpec.rate(spec.power(), LossType.ANY_CAP, 1));

    /** Until a model has chosen its own cap on the labels. */
    private static final double ANY_CAP = 10;

    private final Map<TaskType, Function<LossSpec, Loss>> factories = new EnumMap<>(TaskType.class);

    LossType(@Nullable Function<LossSpec, Loss> classification, @Nullable Function<LossSpec, Loss> regression) {
        if (classification != null) {
            factories.put(TaskType.CLASSIFICATION, classification);
        }
        if (regression != null) {
            factories.put(TaskType.REGRESSION, regression);
        }
    }

    /** Whether the score is the logarithm of a mean. */
    public boolean logLink() {
        return this == POISSON || this == TWEEDIE;
    }

    public boolean serves(TaskType task) {
        return factories.containsKey(task);
    }

    Loss create(LossSpec spec, TaskType task) {
        Function<LossSpec, Loss> factory = factories.get(task);
        if (factory == null) {
            throw new BadInputException("The " + key() + " loss is not for " + task.key() + ".");
        }
        return factory.apply(spec);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static LossType of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
