package localsvm.core.loss;

import java.util.Locale;
import localsvm.core.data.TaskType;

/** The losses on offer. A new one is a constant here and a case in {@link LossSpec#create}. */
public enum LossType {
    LOGISTIC(true, true),
    HINGE(true, false),
    ASYMMETRIC_LOGISTIC(false, true),
    EPSILON_INSENSITIVE(false, true),
    HUBER(false, true),
    PINBALL(false, true),
    LEAST_SQUARES(false, true),
    EXPECTILE(false, true);

    private final boolean classifies;
    private final boolean regresses;

    LossType(boolean classifies, boolean regresses) {
        this.classifies = classifies;
        this.regresses = regresses;
    }

    public boolean serves(TaskType task) {
        return task == TaskType.CLASSIFICATION ? classifies : regresses;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static LossType of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
