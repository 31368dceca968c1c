package localsvm.core.tuning;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.Names;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.NearestMonotone;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;

/** Finds the columns that the monotone rules name, and notices when a refit has outgrown their corrections. */
public final class MonotoneColumns {
    private MonotoneColumns() {}

    /** By scaled coordinate: 1 for an increasing column, and −1 for a decreasing one. */
    static Map<Integer, Integer> signs(Plan plan) {
        Map<Integer, Integer> signs = new TreeMap<>();
        for (Setting<String[]> rule : List.of(Catalog.INCREASING, Catalog.DECREASING)) {
            for (String column : plan.settings().columns(rule)) {
                int sign = rule.equals(Catalog.INCREASING) ? 1 : -1;
                if (plan.classes() > 2) {
                    throw new BadInputException(Message.of(
                            rule.option(),
                            " needs a regression or two classes, and the label has " + plan.classes()
                                    + ". Leave it out."));
                }
                if (Objects.equals(signs.put(coordinate(plan.features(), column, rule.option()), sign), -sign)) {
                    throw new BadInputException(Message.of(
                            "The column " + Cells.show(column) + " is in both ",
                            Catalog.INCREASING.option(),
                            " and ",
                            Catalog.DECREASING.option(),
                            ". Take it out of one."));
                }
            }
        }
        return signs;
    }

    /** The warning for a refitted plan, if a raw sample of its new rows calls for it. */
    public static Optional<String> refitWarning(Plan plan, Rows sample) {
        return plan.solvedGlobal()
                .filter(global -> !global.rules().isEmpty())
                .map(GlobalLevel::machine)
                .filter(machine -> NearestMonotone.outdated(
                        machine.kernels().get(0),
                        machine.coefficients(0, CrossFitting.FULL),
                        GlobalFit.targets(plan.objective()).get(0),
                        Design.ofScaled(plan.features().scaler().apply(sample, plan.classWeights()), machine.folds())))
                .map(
                        machine ->
                                "The monotone columns act differently in these rows, and a refit keeps the old corrections for their rules. Run train for a better model.");
    }

    /** A date's features have its name, and then the part in brackets. */
    private static String whyNotFound(String column, List<String> numbers) {
        return numbers.stream().anyMatch(name -> name.startsWith(column + " ("))
                ? ", which gives several features, and a rule holds in one with the others fixed"
                : ", which is not a feature";
    }

    private static int coordinate(FeatureMap features, String column, OptionName option) {
        List<FeatureSchema.Feature> all = features.schema().features();
        int feature = new Names(all.stream().map(FeatureSchema.Feature::name).toList()).find(column);
        if (feature < 0 || all.get(feature).categorical()) {
            List<String> numbers = all.stream()
                    .filter(each -> !each.categorical())
                    .map(FeatureSchema.Feature::name)
                    .toList();
            throw new BadInputException(Message.of(
                    option,
                    " names " + Cells.show(column)
                            + (feature < 0 ? whyNotFound(column, numbers) : ", which holds categories")
                            + ". It takes numeric features"
                            + (numbers.isEmpty() ? ", and there are none." : ": " + Names.list(numbers) + ".")));
        }
        return IntStream.range(0, features.axes())
                .filter(j -> features.scaler().source()[j] == feature)
                .findFirst()
                .orElse(-1);
    }
}
