package localsvm.core.tuning;

import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.MonotoneRule;
import localsvm.core.global.fit.Design;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import org.jspecify.annotations.Nullable;

/** Finds the monotone rules that the data runs against, as it does where a user has the other class in mind. */
public final class OpposedRules {
    private static final int ROWS = 2_000;

    /** The share of a column's effect that must go the wrong way. */
    private static final double MOSTLY = 0.8;

    /** A smaller mean move of the score, in the loss's own units, may be chance and costs little. */
    private static final double NOTABLE_MOVE = 0.1;

    private OpposedRules() {}

    /** From a raw sample in hash order, and any encoding as JSON, which names the classes. */
    public static List<Message> warnings(Plan plan, Rows sample, @Nullable String columns) {
        FeatureMap features = plan.features();
        GlobalLevel global = features.global();
        if (global == null || global.rules().isEmpty()) {
            return List.of();
        }
        Rows scaled = features.scaler().apply(sample.head(ROWS));
        double[] before = freeScores(global.machine(), scaled);
        return global.rules().stream()
                .filter(rule -> opposed(rule, global.machine(), scaled, before))
                .map(rule -> warning(rule, features, ModelHead.classNames(columns, plan.classes())))
                .toList();
    }

    private static Message warning(MonotoneRule rule, FeatureMap features, List<String> classes) {
        int feature = features.scaler().source()[rule.coordinate()];
        String column = Cells.show(features.schema().features().get(feature).name());
        String outcome = classes.isEmpty() ? "the label" : "the probability of " + Cells.show(classes.get(1));
        return Message.of(
                (rule.sign() > 0 ? Catalog.INCREASING : Catalog.DECREASING).option(),
                " names " + column + ", but in these rows " + outcome + (rule.sign() > 0 ? " falls" : " rises")
                        + " with it. The rule holds, and leaves the column little effect. Check its direction.");
    }

    /** Gives each row the next one's value of the column, and sees which way the free fit moves. */
    private static boolean opposed(MonotoneRule rule, GlobalMachine machine, Rows rows, double[] before) {
        int column = rule.coordinate();
        Rows moved = rows.filter(i -> true);
        IntStream.range(0, rows.size())
                .forEach(i -> moved.values[i * rows.width + column] = rows.value((i + 1) % rows.size(), column));
        double[] after = freeScores(machine, moved);
        double total = 0;
        double against = 0;
        for (int i = 0; i < rows.size(); i++) {
            double along =
                    rule.sign() * Math.signum(moved.value(i, column) - rows.value(i, column)) * (after[i] - before[i]);
            total += Math.abs(along);
            against += Math.max(0, -along);
        }
        return against > Math.max(MOSTLY * total, NOTABLE_MOVE * rows.size());
    }

    private static double[] freeScores(GlobalMachine machine, Rows scaled) {
        AdditiveKernel kernel = machine.kernels().get(0);
        return Design.ofScaled(scaled, machine.folds())
                .scores(kernel, kernel.values(machine.coefficients(0, CrossFitting.FULL)));
    }
}
