package localsvm.core.settings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import localsvm.core.features.Scaling;
import localsvm.core.kernel.KernelType;
import localsvm.core.loss.LossType;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Weighting;
import org.jspecify.annotations.Nullable;

/**
 * The settings, each declared once. The flags and config keys are read from here, and the build generates the Java and
 * Python params from it. After a change, {@code scripts/update-settings-table} rewrites the manual's table.
 */
public final class Catalog {
    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    public static final Setting<String> LOSS = choice(
            "loss",
            "loss",
            keys(LossType.values(), LossType::key),
            "The loss. Classification takes logistic or hinge, and regression any but hinge. If unset, a label that is mostly zero and never negative gets poisson or tweedie.");
    public static final Setting<Double> EPSILON = number(
            "epsilon",
            "epsilon",
            0.1,
            Range.NOT_NEGATIVE,
            "Half the width of the epsilon-insensitive loss's tube, in scaled label units.");
    public static final Setting<Double> DELTA =
            number("delta", "delta", 1.0, Range.POSITIVE, "Where the Huber loss turns linear, in scaled label units.");
    public static final Setting<Double> TAU =
            number("tau", "tau", 0.5, Range.SHARE, "The level of the pinball or expectile loss.");
    public static final Setting<Double> C1 = number(
            "c1",
            "c1",
            1.0,
            Range.POSITIVE,
            "The asymmetric logistic loss's slope where the prediction is far too high.");
    public static final Setting<Double> C2 = number(
            "c2",
            "c2",
            2.0,
            Range.POSITIVE,
            "The sum of the asymmetric logistic loss's two slopes; it must exceed c1.");

    public static final Setting<Double> POWER = number(
            "variancePower",
            "power",
            1.5,
            new Range("above 1 and up to 2", x -> x > 1 && x <= 2),
            "The Tweedie loss's variance power; 2 is the Gamma loss. With no loss given, it chooses tweedie.");

    private static final List<String> KERNELS = keys(KernelType.values(), KernelType::key);
    public static final Setting<String> KERNEL = add(
            new Setting<>(
                    "kernel",
                    "kernel",
                    ValueType.TEXT,
                    KERNELS.get(0),
                    "one or more of " + String.join(", ", KERNELS),
                    text -> KERNELS.containsAll(ValueType.items(text)),
                    "The kernel. Given a comma-separated list, each region picks its own. If unset, regions on landmarks may use gaussian."));
    public static final Setting<Integer> DEGREE =
            integer("degree", "degree", 2, 1, 10, "The polynomial kernel's degree.");
    public static final Setting<Double> COEF0 =
            number("coef0", "coef0", 1.0, Range.NOT_NEGATIVE, "The polynomial kernel's constant.");
    public static final Setting<Double> GAMMA = number(
            "gamma", "gamma", null, Range.POSITIVE, "Fixes the kernel's gamma, which each region otherwise tunes.");
    public static final Setting<double[]> GAMMA_GRID =
            numbers("gammaGrid", "gamma", Range.POSITIVE, "A list is the grid from which each region picks its gamma.");
    public static final Setting<Double> LAMBDA = number(
            "regParam",
            "lambda",
            null,
            Range.POSITIVE,
            "Fixes the regularisation lambda, which each region otherwise tunes.");
    public static final Setting<double[]> LAMBDA_GRID = numbers(
            "regParamGrid", "lambda", Range.POSITIVE, "A list is the grid from which each region picks its lambda.");
    public static final Setting<double[]> LAMBDA_SCHEDULE = add(new Setting<>(
            "regSchedule",
            "lambda-schedule",
            ValueType.NUMBERS,
            null,
            "two numbers C,P with C above 0 and P from -5 to 5",
            pair -> pair.length == 2 && Range.POSITIVE.test().test(pair[0]) && Math.abs(pair[1]) <= 5,
            "Sets lambda = C * n^(-P) in a region of n rows."));
    public static final Setting<Double> MAX_SHIFT = number(
            "maxShift",
            "max-shift",
            null,
            Range.POSITIVE,
            "Guarantees that one added row moves no prediction by more than this, in the label's units or a classifier's raw score.");

    public static final Setting<String> REGIONALIZER = choice(
            "regionalizer",
            "regionalizer",
            keys(Regionalizer.values(), Regionalizer::key),
            "How regions are cut. Tree regions read as rules on the columns.");
    public static final Setting<Integer> REGION_SIZE = integer(
            "regionSize",
            "region-size",
            1_000,
            2,
            100_000,
            "The distinct rows that a region owns, on average at most. If unset, it grows from the default where held-out rows gain.");
    public static final Setting<Integer> LANDMARKS = integer(
            "landmarks",
            "landmarks",
            null,
            0,
            4_096,
            "Solves each region on this many of its rows, not on them all; 0 solves it exactly. Chosen on held-out rows where the region size is.");
    public static final Setting<Integer> REGIONS = integer(
            "numRegions",
            "regions",
            null,
            1,
            1_000_000,
            "The number of regions, in place of their size; 1 is one global machine.");
    public static final Setting<Double> OVERLAP = number(
            "overlap",
            "overlap",
            0.5,
            new Range("from 0 to 10", x -> x >= 0 && x <= 10),
            "The rows that a region borrows from its neighbours, as a share of its own.");
    public static final Setting<String> WEIGHTING = choice(
            "weighting", "weighting", keys(Weighting.values(), Weighting::key), "How overlapping regions are blended.");
    public static final Setting<String> SCALING = choice(
            "scaling",
            "scaling",
            keys(Scaling.values(), Scaling::key),
            "How features are scaled. None leaves features and labels as they are.");
    public static final Setting<String> METRIC = choice(
            "metric",
            "metric",
            List.of("auto", "global", "local", "none"),
            "Where a metric is learned: for all the data, per region, or both (auto). It is kept only where other rows show that it helps.");
    public static final Setting<String> GLOBAL = choice(
            "globalMachine",
            "global",
            List.of("auto", "additive", "none"),
            "Whether an additive machine on all the rows lies under the local ones. None gives the pure localized SVM. Auto fits one wherever a metric for all the data is learned. Below about 150 distinct rows there is none.");
    public static final Setting<String[]> INCREASING = columns(
            "increasing",
            "Numeric columns in which the prediction never falls. With two classes it is the score, and the probability, of the class that sorts last.");
    public static final Setting<String[]> DECREASING =
            columns("decreasing", "Numeric columns in which the prediction never rises.");
    public static final Setting<Double> EFFORT = number(
            "effort",
            "effort",
            1.0,
            new Range("from 0.1 to 10", x -> x >= 0.1 && x <= 10),
            "Trades time for accuracy: multiplies the steps spent on learning the metric.");

    public static final Setting<double[]> QUANTILES = numbers(
            "quantiles", "quantiles", Range.SHARE, "Regression: adds a quantile_<level> column for each level.");
    public static final Setting<Double> INTERVAL = number(
            "intervalLevel",
            "interval",
            null,
            Range.SHARE,
            "Regression: adds the columns lower and upper, which hold this share of new labels.");
    public static final Setting<String> CLASS_WEIGHTS = add(new Setting<>(
            "classWeights",
            "class-weights",
            ValueType.TEXT,
            null,
            "balanced, or pairs such as yes=5,no=1",
            text -> !text.isEmpty(),
            "Classification: multiplies each row's weight by its class's."));

    public static final Setting<double[]> THRESHOLDS = add(new Setting<>(
            "thresholds",
            "thresholds",
            ValueType.NUMBERS,
            null,
            "one number per class, none negative and at most one 0",
            xs -> Arrays.stream(xs).allMatch(x -> x >= 0)
                    && Arrays.stream(xs).filter(x -> x == 0).count() <= 1,
            "Classification: predicts the class with the largest probability divided by its threshold."));

    public static final Setting<Double> TOL =
            number("tol", "tol", 1e-3, Range.POSITIVE, "Bounds each final fit's duality gap.");
    public static final Setting<Integer> MAX_ITER = integer(
            "maxIter",
            "max-iter",
            5_000,
            1,
            Integer.MAX_VALUE,
            "The most passes over a region's rows that a final fit may take.");
    public static final Setting<Long> SEED = add(new Setting<>(
            "seed", "seed", ValueType.LONG, 0L, "a whole number", seed -> true, "Seeds the samples and the folds."));
    public static final Setting<Boolean> KEEP_ROWS = add(new Setting<>(
            "keepRows",
            "keep-rows",
            ValueType.BOOLEAN,
            true,
            "true or false",
            keep -> true,
            "Whether the model keeps its training rows, which influence, explain and outliers need."));
    public static final Setting<Boolean> COMPACT = add(
            new Setting<>(
                    "compact",
                    "compact",
                    ValueType.BOOLEAN,
                    false,
                    "true or false",
                    compact -> true,
                    "Makes a small model that holds no training row, label or id. It cannot run influence, explain or outliers."));
    public static final Setting<String> CHECKPOINT = add(new Setting<>(
            "checkpointDir",
            "checkpoint",
            ValueType.TEXT,
            null,
            "a folder",
            text -> !text.isEmpty(),
            "Where finished regions are kept, so that a killed job resumes."));

    public static final List<Setting<?>> ALL = List.copyOf(DECLARED);

    /** The estimators' params that name a column of the data. They are not part of a model's settings. */
    public static final List<ColumnParam> COLUMN_PARAMS = List.of(
            new ColumnParam("weightCol", "The column of row weights. If unset or empty, each row counts once."),
            new ColumnParam(
                    "idCol",
                    "The column that names each row in diagnostics. If unset or empty, its position from 0 does."),
            new ColumnParam(
                    "groupCol", "The column, such as a customer's id, whose rows of one value are held out together."),
            new ColumnParam(
                    "timeCol",
                    "The column of numbers, dates or timestamps by which held-out rows are later than fitted ones."),
            new ColumnParam(
                    "exposureCol",
                    "The column over whose value the label, and so the prediction, is a total. It needs the poisson or tweedie loss."));

    /** A Spark ML param whose value is a column's name. */
    public record ColumnParam(String name, String doc) {}

    /** Left unset, these leave a choice to the data, and their default applies only where that cannot be made. */
    public static final List<Setting<?>> CHOSEN_IF_UNSET = List.of(LOSS, POWER, KERNEL, REGION_SIZE);

    private record Range(String words, DoublePredicate test) {
        // The limits keep 1/λ and the like finite.
        static final Range POSITIVE = new Range("above 0 (1e-30 to 1e30)", x -> x >= 1e-30 && x <= 1e30);
        static final Range NOT_NEGATIVE = new Range("from 0 to 1e30", x -> x >= 0 && x <= 1e30);
        static final Range SHARE = new Range("between 0 and 1, both left out", x -> x > 0 && x < 1);
    }

    private Catalog() {}

    public static Optional<Setting<?>> named(String name) {
        return ALL.stream().filter(setting -> setting.name().equals(name)).findFirst();
    }

    private static <T> Setting<T> add(Setting<T> setting) {
        DECLARED.add(setting);
        return setting;
    }

    private static <E> List<String> keys(E[] values, Function<E, String> key) {
        return Arrays.stream(values).map(key).toList();
    }

    private static Setting<String> choice(String name, String flag, List<String> values, String doc) {
        return add(new Setting<>(
                name,
                flag,
                ValueType.TEXT,
                values.get(0),
                "one of " + String.join(", ", values),
                values::contains,
                doc));
    }

    private static Setting<Double> number(
            String name, String flag, @Nullable Double fallback, Range range, String doc) {
        return add(new Setting<>(
                name,
                flag,
                ValueType.NUMBER,
                fallback,
                "a number " + range.words(),
                x -> range.test().test(x),
                doc));
    }

    private static Setting<double[]> numbers(String name, String flag, Range range, String doc) {
        return add(new Setting<>(
                name,
                flag,
                ValueType.NUMBERS,
                null,
                "up to 100 different numbers " + range.words(),
                xs -> xs.length <= 100
                        && Arrays.stream(xs).distinct().filter(range.test()).count() == xs.length,
                doc));
    }

    private static Setting<String[]> columns(String name, String doc) {
        return add(new Setting<>(name, name, ValueType.TEXTS, null, "column names", names -> true, doc));
    }

    private static Setting<Integer> integer(
            String name, String flag, @Nullable Integer fallback, int min, int max, String doc) {
        String allowed = "a whole number from " + min + (max == Integer.MAX_VALUE ? " up" : " to " + max);
        return add(new Setting<>(name, flag, ValueType.INTEGER, fallback, allowed, x -> x >= min && x <= max, doc));
    }
}
