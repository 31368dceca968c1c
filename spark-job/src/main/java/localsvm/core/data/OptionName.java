package localsvm.core.data;

import java.io.Serializable;

/**
 * A setting or other option, as a {@link Message} mentions it. Each front end spells it in its own way.
 *
 * @param param its name in Spark ML
 * @param withParam whether a front end that has another name for it should give this one too
 */
public record OptionName(String param, boolean withParam) implements Serializable {
    public static final OptionName TASK = of("task");
    public static final OptionName LABEL = of("labelCol");
    public static final OptionName WEIGHT = of("weightCol");
    public static final OptionName ID = of("idCol");
    public static final OptionName GROUP = of("groupCol");
    public static final OptionName TIME = of("timeCol");
    public static final OptionName EXPOSURE = of("exposureCol");
    public static final OptionName FEATURES = of("inputCols");
    public static final OptionName IGNORE = of("ignoreCols");
    public static final OptionName CATEGORICAL = of("categoricalCols");
    public static final OptionName DATE_FORMAT = of("dateFormat");
    public static final OptionName DECIMAL = of("decimal");
    public static final OptionName SEPARATOR = of("separator");
    public static final OptionName CONTAMINATION = of("contamination");
    public static final OptionName PERMUTATIONS = of("permutations");
    public static final OptionName TOP = of("top");

    public static OptionName of(String param) {
        return new OptionName(param, false);
    }
}
