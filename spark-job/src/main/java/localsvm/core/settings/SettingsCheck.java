package localsvm.core.settings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.TaskType;
import localsvm.core.loss.LossSpec;
import localsvm.core.loss.LossType;

/** The rules that span several settings. They run before any data is read. */
public final class SettingsCheck {
    private SettingsCheck() {}

    /** Refuses settings that contradict each other or the task, and returns warnings about doubtful ones. */
    public static List<Message> check(Settings settings, TaskType task) {
        LossSpec spec = settings.loss();
        if (!spec.type().serves(task)) {
            String others = Arrays.stream(LossType.values())
                    .filter(type -> type.serves(task))
                    .map(LossType::key)
                    .collect(Collectors.joining(", "));
            throw new BadInputException(Message.of(
                    Catalog.LOSS.option(),
                    " " + spec.type().key() + " is not for " + task.key() + ". Use one of " + others + "."));
        }
        if (spec.type() == LossType.ASYMMETRIC_LOGISTIC && spec.c1() >= spec.c2()) {
            throw new BadInputException(Message.of(
                    Catalog.C1.option(),
                    " is " + spec.c1() + " and ",
                    Catalog.C2.option(),
                    " is " + spec.c2() + ". Give a c1 below c2."));
        }
        atMostOne(settings, List.of(Catalog.GAMMA, Catalog.GAMMA_GRID));
        atMostOne(settings, List.of(Catalog.LAMBDA, Catalog.LAMBDA_GRID, Catalog.LAMBDA_SCHEDULE));
        List<Setting<?>> foreign = task == TaskType.CLASSIFICATION
                ? List.of(Catalog.QUANTILES, Catalog.INTERVAL)
                : List.of(Catalog.CLASS_WEIGHTS, Catalog.THRESHOLDS);
        for (Setting<?> setting : foreign) {
            if (settings.has(setting)) {
                throw new BadInputException(Message.of(
                        setting.label(),
                        " is not for " + task.key() + ". Leave it out, or set ",
                        OptionName.TASK,
                        "."));
            }
        }
        for (Setting<?> setting : List.of(Catalog.QUANTILES, Catalog.INTERVAL)) {
            if (settings.has(setting) && spec.type().logLink()) {
                throw new BadInputException(Message.of(
                        setting.label(),
                        " is not for the " + spec.type().key()
                                + " loss, which predicts a mean. Leave one of them out."));
            }
        }
        if (settings.monotone() && settings.get(Catalog.GLOBAL).equals("none")) {
            throw new BadInputException(Message.of(
                    Catalog.INCREASING.option(),
                    " and ",
                    Catalog.DECREASING.option(),
                    " act through the global machine. Leave them out, or do not set ",
                    Catalog.GLOBAL.option(),
                    " to none."));
        }
        if ((settings.landmarks() > 0 || settings.compact()) && !settings.allKernelsRadial()) {
            throw new BadInputException(Message.of(
                    (settings.compact() ? Catalog.COMPACT : Catalog.LANDMARKS).option(),
                    " needs the laplacian or gaussian kernel. Use one, or leave it out."));
        }
        boolean lipschitz = Double.isFinite(spec.create(task).lipschitz());
        if (settings.has(Catalog.MAX_SHIFT) && !(lipschitz && settings.allKernelsRadial())) {
            throw new BadInputException(Message.of(
                    Catalog.MAX_SHIFT.label(),
                    " cannot be kept with "
                            + (lipschitz
                                    ? "an unbounded kernel. Use the laplacian or gaussian kernel."
                                    : "the " + spec.type().key()
                                            + " loss, whose slope is unbounded. Use the logistic or huber loss.")));
        }
        List<Message> warnings = new ArrayList<>(UnusedSettings.warnings(settings));
        settings.find(Catalog.LAMBDA_SCHEDULE)
                .flatMap(schedule -> scheduleWarning(schedule[1], lipschitz, spec))
                .ifPresent(warnings::add);
        if (settings.monotone() && settings.calibratesLevels()) {
            warnings.add(
                    Message.of(
                            "Intervals and quantiles do not widen along a monotone column. If the noise grows with it, they cover too few rows at one end; check that on test rows."));
        }
        return warnings;
    }

    /** Refuses thresholds that do not match the classes. */
    public static void checkThresholds(Settings settings, int classes) {
        int given = settings.find(Catalog.THRESHOLDS)
                .map(thresholds -> thresholds.length)
                .orElse(classes);
        if (given != classes) {
            throw new BadInputException(Message.of(
                    Catalog.THRESHOLDS.option(),
                    " has " + given + " values for " + classes + " classes. Give one per class."));
        }
    }

    /** Consistency needs λ → 0 and λ^max(2p, p²) · n → ∞ for a loss of order p. */
    private static Optional<Message> scheduleWarning(double power, boolean lipschitz, LossSpec spec) {
        double limit = lipschitz ? 0.5 : 0.25;
        return power > 0 && power < limit
                ? Optional.empty()
                : Optional.of(Message.of(
                        Catalog.LAMBDA_SCHEDULE.option(),
                        " has P = " + power + ", which breaks the consistency condition: the "
                                + spec.type().key() + " loss needs P above 0 and below " + limit + "."));
    }

    private static void atMostOne(Settings settings, List<Setting<?>> rivals) {
        List<OptionName> given =
                rivals.stream().filter(settings::has).map(Setting::label).toList();
        if (given.size() > 1) {
            throw new BadInputException(
                    Message.of(Message.join(" and ", given), " contradict each other. Give only one."));
        }
    }
}
