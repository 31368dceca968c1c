package localsvm.ml;

import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import localsvm.core.columns.Role;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.core.settings.Settings;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Between the settings catalog and Spark's params. A param is equal by owner and name, so each is built on demand. */
final class SettingParams {
    private SettingParams() {}

    static Param<String> text(Params owner, Setting<String> setting) {
        return text(owner, setting.name(), setting.help());
    }

    /** Spark 4.0.0 alone lacks this constructor, and has one that takes the type too. */
    @SuppressWarnings("unchecked")
    static Param<String> text(Params owner, String name, String doc) {
        try {
            return new Param<>(owner.uid(), name, doc);
        } catch (NoSuchMethodError missing) {
            try {
                return Param.class
                        .getConstructor(String.class, String.class, String.class, ClassTag.class)
                        .newInstance(owner.uid(), name, doc, ClassTag.apply(String.class));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Param", e);
            }
        }
    }

    static StringArrayParam texts(Params owner, Setting<String[]> setting) {
        return new StringArrayParam(owner, setting.name(), setting.help());
    }

    static DoubleParam number(Params owner, Setting<Double> setting) {
        return new DoubleParam(owner.uid(), setting.name(), setting.help());
    }

    static IntParam integer(Params owner, Setting<Integer> setting) {
        return new IntParam(owner.uid(), setting.name(), setting.help());
    }

    static LongParam whole(Params owner, Setting<Long> setting) {
        return new LongParam(owner.uid(), setting.name(), setting.help());
    }

    static BooleanParam flag(Params owner, Setting<Boolean> setting) {
        return new BooleanParam(owner.uid(), setting.name(), setting.help());
    }

    static DoubleArrayParam numbers(Params owner, Setting<double[]> setting) {
        return new DoubleArrayParam(owner, setting.name(), setting.help());
    }

    @SuppressWarnings("unchecked")
    static <T> T get(Params stage, Setting<T> setting) {
        return (T) stage.getOrDefault(stage.getParam(setting.name()));
    }

    static <T, E extends LocalSvmSetters<E>> E set(LocalSvmSetters<E> stage, Setting<T> setting, T value) {
        stage.set(stage.getParam(setting.name()), setting.parse(setting.format(value)));
        return self(stage);
    }

    static <E extends LocalSvmSetters<E>> E setColumn(LocalSvmSetters<E> stage, Param<String> param, String column) {
        stage.set(param, column);
        return self(stage);
    }

    @SuppressWarnings("unchecked")
    private static <E extends LocalSvmSetters<E>> E self(LocalSvmSetters<E> stage) {
        return (E) stage;
    }

    static void setDefaults(Params stage) {
        for (Setting<?> setting : Catalog.ALL) {
            if (setting.fallback() != null) {
                stage.setDefault(stage.getParam(setting.name()), setting.fallback());
            }
        }
    }

    static Settings settings(Params stage) {
        Settings settings = Settings.DEFAULTS;
        for (Setting<?> setting : Catalog.ALL) {
            settings = with(settings, stage, setting);
        }
        return settings;
    }

    /** The settings with one of them as the stage has it. */
    static <T> Settings with(Settings settings, Params stage, Setting<T> setting) {
        boolean defined = stage.hasParam(setting.name()) && stage.isDefined(stage.getParam(setting.name()));
        boolean given =
                defined && (stage.isSet(stage.getParam(setting.name())) || !Catalog.CHOSEN_IF_UNSET.contains(setting));
        return given ? settings.with(setting, get(stage, setting)) : settings.without(setting);
    }

    /** Sets each param whose setting differs from its default. */
    static void apply(Settings settings, Params stage) {
        for (Setting<?> setting : Catalog.ALL) {
            if (!Objects.equals(
                            settings.values().get(setting.name()),
                            setting.defaultText().orElse(null))
                    && settings.has(setting)) {
                stage.set(stage.getParam(setting.name()), settings.get(setting));
            }
        }
    }

    /** The auxiliary columns that the stage's params name, and for an unset param whatever a ColumnEncoder named. */
    static Map<Role, String> columns(Params stage, Function<Role, @Nullable String> encoded) {
        return Role.columns(role -> {
            Param<Object> param = stage.getParam(role.option().param());
            return stage.isDefined(param) ? (String) stage.getOrDefault(param) : encoded.apply(role);
        });
    }
}
