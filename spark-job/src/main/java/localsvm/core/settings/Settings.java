package localsvm.core.settings;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaling;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.loss.LossSpec;
import localsvm.core.loss.LossType;
import localsvm.core.region.Regionalizer;

/** A value for each setting that has one, by name and as canonical text. Defaults are written out, so they cannot drift. */
public record Settings(Map<String, String> values) implements Serializable {
    public static final Settings DEFAULTS = defaults();

    public Settings {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    private static Settings defaults() {
        Map<String, String> values = new HashMap<>();
        Catalog.ALL.forEach(setting -> setting.defaultText().ifPresent(text -> values.put(setting.name(), text)));
        Catalog.CHOSEN_IF_UNSET.forEach(setting -> values.remove(setting.name()));
        return new Settings(values);
    }

    public <T> Settings with(Setting<T> setting, T value) {
        return withText(setting, setting.format(value));
    }

    public <T> Settings withText(Setting<T> setting, String text) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(setting.name(), setting.format(setting.parse(text)));
        return new Settings(changed);
    }

    /** With the default of each setting that was left open, as a plan records it. */
    public Settings writtenOut() {
        Map<String, String> all = new HashMap<>(values);
        Catalog.CHOSEN_IF_UNSET.forEach(
                setting -> setting.defaultText().ifPresent(text -> all.putIfAbsent(setting.name(), text)));
        return new Settings(all).with(Catalog.KEEP_ROWS, keepsRows());
    }

    /** A variance power with no loss means tweedie. */
    public Settings withImpliedLoss() {
        return has(Catalog.POWER) && !has(Catalog.LOSS) ? with(Catalog.LOSS, LossType.TWEEDIE.key()) : this;
    }

    public Settings without(Setting<?> setting) {
        Map<String, String> changed = new HashMap<>(values);
        changed.remove(setting.name());
        return new Settings(changed);
    }

    public boolean has(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable(values.get(setting.name()))
                .or(setting::defaultText)
                .map(setting::parse);
    }

    /** The value of a setting that has a default. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow();
    }

    public LossSpec loss() {
        return new LossSpec(
                LossType.of(get(Catalog.LOSS)),
                get(Catalog.EPSILON),
                get(Catalog.DELTA),
                get(Catalog.TAU),
                get(Catalog.C1),
                get(Catalog.C2),
                get(Catalog.POWER));
    }

    /** The kernels to choose from, each with a γ of 1. */
    public List<Kernel> kernels() {
        return ValueType.items(get(Catalog.KERNEL)).stream()
                .distinct()
                .map(key -> new Kernel(KernelType.of(key), 1, get(Catalog.DEGREE), get(Catalog.COEF0)))
                .toList();
    }

    public boolean allKernelsRadial() {
        return kernels().stream().allMatch(kernel -> kernel.type().radial());
    }

    /** The γ values that the user gave, ascending; none if they are left to tuning. */
    public double[] gammas() {
        return oneOrGrid(Catalog.GAMMA, Catalog.GAMMA_GRID);
    }

    /** The λ values that the user gave for a region of the given total weight, ascending; none if left to tuning. */
    public double[] lambdas(double rows) {
        return find(Catalog.LAMBDA_SCHEDULE)
                .map(schedule -> new double[] {schedule[0] * Math.pow(rows > 0 ? rows : 1, -schedule[1])})
                .orElseGet(() -> oneOrGrid(Catalog.LAMBDA, Catalog.LAMBDA_GRID));
    }

    private double[] oneOrGrid(Setting<Double> one, Setting<double[]> grid) {
        return find(one)
                .map(value -> new double[] {value})
                .or(() -> find(grid).map(Stats::sorted))
                .orElse(new double[0]);
    }

    public double[] quantiles() {
        return find(Catalog.QUANTILES).map(Stats::sorted).orElse(new double[0]);
    }

    public Scaling scaling() {
        return Scaling.of(get(Catalog.SCALING));
    }

    public Regionalizer regionalizer() {
        return Regionalizer.of(get(Catalog.REGIONALIZER));
    }

    public List<String> columns(Setting<String[]> setting) {
        return find(setting).map(List::of).orElse(List.of());
    }

    public boolean monotone() {
        return !columns(Catalog.INCREASING).isEmpty()
                || !columns(Catalog.DECREASING).isEmpty();
    }

    /** Auto stands back where a given λ and a budget leave the global machine no share of that budget. */
    public boolean fitsGlobalMachine() {
        String global = get(Catalog.GLOBAL);
        return global.equals("additive")
                || monotone()
                || (global.equals("auto")
                        && learnsGlobalMetric()
                        && scaling() != Scaling.NONE
                        && allKernelsRadial()
                        && !(has(Catalog.MAX_SHIFT) && lambdas(1).length > 0));
    }

    /** Whether γ and λ are both left to a search, with one kernel that has a γ. */
    public boolean searchesFreely() {
        return gammas().length == 0 && lambdas(1).length == 0 && kernels().size() == 1 && allKernelsRadial();
    }

    /** The landmarks of a region; 0 for exact machines. */
    public int landmarks() {
        return find(Catalog.LANDMARKS).orElse(0);
    }

    public boolean learnsGlobalMetric() {
        return learnsMetric("global");
    }

    public boolean learnsLocalMetric() {
        return learnsMetric("local");
    }

    /** Auto stands back where the user asked for raw features, or for a kernel that a warp would make something else. */
    private boolean learnsMetric(String scope) {
        String metric = get(Catalog.METRIC);
        return metric.equals(scope) || (metric.equals("auto") && scaling() != Scaling.NONE && allKernelsRadial());
    }

    /** The format that a model with these settings is saved in. Defaults are written out, so only format 1 lacks this setting. */
    public int formatVersion() {
        return has(Catalog.GLOBAL) ? 2 : 1;
    }

    public boolean compact() {
        return find(Catalog.COMPACT).orElse(false);
    }

    public boolean keepsRows() {
        return get(Catalog.KEEP_ROWS) && !compact();
    }

    /** Whether an interval or quantiles are wanted. */
    public boolean calibratesLevels() {
        return has(Catalog.INTERVAL) || has(Catalog.QUANTILES);
    }
}
