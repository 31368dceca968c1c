package localsvm.build;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The accessors that Spark needs: it finds a param by a public method of its name. */
final class JavaSource {
    private static final String HEADER = """
            // Generated from localsvm.core.settings.Catalog by the build. Do not edit.
            package localsvm.ml;

            import localsvm.core.settings.Catalog;
            """;

    private JavaSource() {}

    static String getters(List<MlParam> params) {
        return HEADER + """
                import org.apache.spark.ml.param.*;

                /** The params of the estimators and their models. A getter of a param with no value throws, as in Spark. */
                public interface LocalSvmParams extends Params {
                %s}
                """.formatted(each(params, JavaSource::getter));
    }

    static String setters(List<MlParam> params) {
        return HEADER + """

                /** The chained setters of both estimators. Each refuses a value out of range at once. */
                public interface LocalSvmSetters<E extends LocalSvmSetters<E>> extends LocalSvmParams {
                %s}
                """.formatted(each(params, JavaSource::setter));
    }

    private static String getter(MlParam param) {
        String create = param.constant() == null
                ? "SettingParams.text(this, %s, %s)"
                        .formatted(MlParam.quoted(param.name()), MlParam.quoted(param.doc()))
                : "SettingParams.%s(this, Catalog.%s)".formatted(param.kind().javaFactory(), param.constant());
        String get = param.constant() == null
                ? "getOrDefault(%s())".formatted(param.name())
                : "SettingParams.get(this, Catalog.%s)".formatted(param.constant());
        return method(param, param.kind().sparkType() + " " + param.name() + "()", create) + "\n"
                + method(param, param.kind().javaType() + " get" + param.capitalised() + "()", get);
    }

    private static String setter(MlParam param) {
        return method(
                param,
                "E set%s(%s value)".formatted(param.capitalised(), param.kind().javaType()),
                param.constant() == null
                        ? "SettingParams.setColumn(this, %s(), value)".formatted(param.name())
                        : "SettingParams.set(this, Catalog.%s, value)".formatted(param.constant()));
    }

    private static String method(MlParam param, String signature, String result) {
        String javadoc = param.doc().replace("&", "&amp;").replace("<", "&lt;").replace("*/", "*&#47;");
        return """
                /** %s */
                default %s {
                    return %s;
                }
                """.formatted(javadoc, signature, result).indent(4);
    }

    private static String each(List<MlParam> params, Function<MlParam, String> source) {
        return params.stream().map(source).collect(Collectors.joining("\n"));
    }
}
