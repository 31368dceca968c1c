package localsvm.core.robustness;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.GlobalResponse;
import localsvm.core.model.Plan;

/**
 * How some added rows, each alone, change the offsets. Each machine's scores are a change in the global machine's.
 *
 * @param toExact from the global machine as it was solved to its exact minimiser
 * @param adding for each added row, from there to the minimiser with it
 * @param derivative for each added row, the derivative by its number of copies; none unless the loss is smooth
 */
public record OffsetChanges(
        double share, GlobalMachine toExact, List<GlobalMachine> adding, List<GlobalMachine> derivative)
        implements Serializable {
    /** For some mapped rows. */
    public static OffsetChanges of(Plan plan, GlobalLevel global, GlobalResponse response, Rows added) {
        List<Design> each = IntStream.range(0, added.size())
                .mapToObj(z ->
                        Design.of(added.select(new int[] {z}), global.machine().folds()))
                .toList();
        return new OffsetChanges(
                global.share(),
                response.toExact(),
                each.stream().map(response::adding).toList(),
                plan.objective().loss().smooth()
                        ? each.stream().map(response::derivative).toList()
                        : List.of());
    }

    /** One change at each training row, in units of a label scale. */
    double[] atTrainingRows(GlobalMachine change, int output, Rows rows, double scale) {
        double[] values = new double[rows.size()];
        Arrays.setAll(
                values,
                i -> share
                        / scale
                        * change.score(
                                output,
                                change.folds().fitOf(rows.scaled, i * rows.scaledWidth, rows.scaledWidth, rows.hash[i]),
                                rows.scaled,
                                i * rows.scaledWidth));
        return values;
    }

    /** One change at a row to score. */
    double at(GlobalMachine change, int output, Rows rows, int i) {
        return share * change.score(output, CrossFitting.FULL, rows.scaled, i * rows.scaledWidth);
    }
}
