package localsvm.core.settings;

import java.util.List;
import java.util.stream.Stream;
import localsvm.core.data.Message;
import localsvm.core.kernel.KernelType;
import localsvm.core.loss.LossType;

/** Finds settings that were changed from their defaults, and that the chosen loss or kernel does not read. */
final class UnusedSettings {
    /** @param readers the values of the owner under which the setting counts */
    private record Use(Setting<?> setting, Setting<String> owner, List<String> readers) {
        boolean idle(Settings settings) {
            return !settings.get(setting).equals(setting.fallback())
                    && ValueType.items(settings.get(owner)).stream().noneMatch(readers::contains);
        }
    }

    private static final List<Use> USES = List.of(
            ofLoss(Catalog.EPSILON, LossType.EPSILON_INSENSITIVE),
            ofLoss(Catalog.DELTA, LossType.HUBER),
            ofLoss(Catalog.TAU, LossType.PINBALL, LossType.EXPECTILE),
            ofLoss(Catalog.C1, LossType.ASYMMETRIC_LOGISTIC),
            ofLoss(Catalog.C2, LossType.ASYMMETRIC_LOGISTIC),
            ofLoss(Catalog.POWER, LossType.TWEEDIE),
            new Use(Catalog.DEGREE, Catalog.KERNEL, List.of(KernelType.POLYNOMIAL.key())),
            new Use(Catalog.COEF0, Catalog.KERNEL, List.of(KernelType.POLYNOMIAL.key())));

    private UnusedSettings() {}

    private static Use ofLoss(Setting<?> setting, LossType... losses) {
        return new Use(
                setting, Catalog.LOSS, Stream.of(losses).map(LossType::key).toList());
    }

    static List<Message> warnings(Settings settings) {
        return USES.stream()
                .filter(use -> use.idle(settings))
                .map(use -> Message.of(
                        use.setting().option(),
                        " does nothing unless ",
                        use.owner().option(),
                        " is " + String.join(" or ", use.readers()) + "."))
                .toList();
    }
}
