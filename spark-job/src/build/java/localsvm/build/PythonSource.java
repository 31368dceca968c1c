package localsvm.build;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The Python params, written out by name so that type checkers and editors see them. */
final class PythonSource {
    private static final String MODULE = """
            # Generated from localsvm.core.settings.Catalog by the build. Do not edit.
            \"""The params of the estimators and their models.\"""

            from pyspark.ml.param import Params

            from localsvm.ml import _declare

            # What getters and explainParams show. Only params that the user has set are sent to Java.
            DEFAULTS = {
            %s}


            class LocalSvmParams(Params):
                \"""What the estimators and their models share. A getter of a param with no value raises KeyError.\"""

            %s
            %s
                def __init__(self) -> None:
                    super().__init__()
                    self._setDefault(**DEFAULTS)


            class LocalSvmSetters(LocalSvmParams):
                \"""The chained setters of both estimators. Java checks each value's range when the fit starts.\"""

            %s""";

    private PythonSource() {}

    static String module(List<MlParam> params) {
        return MODULE.formatted(
                lines(
                        params.stream()
                                .filter(param -> param.fallback() != null)
                                .toList(),
                        param -> MlParam.quoted(param.name()) + ": " + literal(param.fallback()) + ","),
                lines(params, PythonSource::declaration),
                lines(params, param -> "get%s = _declare.getter(%s)".formatted(param.capitalised(), param.name())),
                lines(params, PythonSource::setter));
    }

    private static String declaration(MlParam param) {
        return "%s = _declare.%s(%s, %s)"
                .formatted(
                        param.name(),
                        param.kind().pythonFactory(),
                        MlParam.quoted(param.name()),
                        MlParam.quoted(param.doc()));
    }

    private static String setter(MlParam param) {
        return "set%s = _declare.setter(LocalSvmParams.%s)".formatted(param.capitalised(), param.name());
    }

    private static String literal(Object value) {
        if (value instanceof String text) {
            return MlParam.quoted(text);
        }
        if (value instanceof Boolean truth) {
            return truth ? "True" : "False";
        }
        return value instanceof double[] numbers ? Arrays.toString(numbers) : value.toString();
    }

    private static String lines(List<MlParam> params, Function<MlParam, String> line) {
        return params.stream().map(param -> "    " + line.apply(param) + "\n").collect(Collectors.joining());
    }
}
