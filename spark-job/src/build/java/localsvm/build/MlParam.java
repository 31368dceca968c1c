package localsvm.build;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.core.settings.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * One param of the estimators.
 *
 * @param constant its setting's field in the catalog; null if it names a column
 */
record MlParam(
        String name,
        String doc,
        Kind kind,
        @Nullable Object fallback,
        @Nullable String constant) {
    /** A value type, as Java, Spark, {@code SettingParams} and Python's {@code _declare} name it. */
    record Kind(String javaType, String sparkType, String javaFactory, String pythonFactory) {}

    private static final Kind TEXT = new Kind("String", "Param<String>", "text", "text");
    private static final Map<ValueType<?>, Kind> KINDS = Map.of(
            ValueType.TEXT,
            TEXT,
            ValueType.TEXTS,
            new Kind("String[]", "StringArrayParam", "texts", "texts"),
            ValueType.NUMBER,
            new Kind("double", "DoubleParam", "number", "number"),
            ValueType.NUMBERS,
            new Kind("double[]", "DoubleArrayParam", "numbers", "numbers"),
            ValueType.INTEGER,
            new Kind("int", "IntParam", "integer", "integer"),
            ValueType.LONG,
            new Kind("long", "LongParam", "whole", "integer"),
            ValueType.BOOLEAN,
            new Kind("boolean", "BooleanParam", "flag", "flag"));

    static List<MlParam> all() throws ReflectiveOperationException {
        Map<Object, String> constants = new IdentityHashMap<>();
        for (Field field : Catalog.class.getFields()) {
            constants.put(field.get(null), field.getName());
        }
        List<MlParam> params = new ArrayList<>();
        Catalog.COLUMN_PARAMS.forEach(column -> params.add(new MlParam(column.name(), column.doc(), TEXT, null, null)));
        for (Setting<?> setting : Catalog.ALL) {
            // Spark's classifiers bring their own thresholds param.
            if (!setting.equals(Catalog.THRESHOLDS)) {
                params.add(new MlParam(
                        setting.name(),
                        setting.help(),
                        Objects.requireNonNull(KINDS.get(setting.type()), setting.name() + " needs an entry in KINDS"),
                        setting.fallback(),
                        Objects.requireNonNull(constants.get(setting), setting.name() + " needs a public field")));
            }
        }
        return params;
    }

    /** The name as it follows get and set. */
    String capitalised() {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** A string literal, which Java and Python write alike. */
    static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
