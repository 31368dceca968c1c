package localsvm.engine.fit;

import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.model.Calibrated;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Readout;
import localsvm.core.model.Validation;
import localsvm.core.robustness.Certifier;

/** Sums up a model's losses and certificates on its validation rows. */
final class Validating {
    private static final int MAX_CERTIFIED = 5_000;

    private Validating() {}

    /** @param sample raw rows in hash order, which give some validation rows' features */
    static Validation of(ModelHead head, Calibrated calibrated, LabelledScores rows, Rows sample, boolean exposed) {
        boolean decides = head.plan().classes() > 0;
        LabelledScores known = rows.among(sample, MAX_CERTIFIED);
        List<Certifier.At> bounds =
                Certifier.exists(head) ? certify(new Certifier(head), known.rowsIn(sample)) : List.of();
        double[] rowsToFlip = decides && !bounds.isEmpty()
                ? known.each(i -> bounds.get(i).rowsToFlip(known.scores()[i]))
                : new double[0];
        Readout readout = head.readout();
        double actual = decides ? Double.NaN : rows.mean(i -> rows.label()[i]);
        double[] predicted = rows.each(i -> readout.prediction(rows.scores()[i]));
        double ratio = actual == 0 ? Double.NaN : rows.mean(i -> predicted[i]) / actual;
        return new Validation(
                (int) Math.rint(rows.observations()),
                calibrated.measure() + (exposed ? " per unit of exposure" : ""),
                rows.mean(i -> calibrated.losses()[i]),
                rows.mean(i -> calibrated.constantLosses()[i]),
                rows.standardErrorOfCopies(calibrated::saved),
                ratio,
                rows.standardErrorOfCopies(i -> predicted[i] - ratio * rows.label()[i]) / Math.abs(actual),
                head.plan().task().fixedScale().isPresent()
                        ? Double.NaN
                        : Stats.quantile(rows.each(i -> Math.abs(rows.label()[i] - predicted[i])), rows.weight(), 0.5),
                bounds.isEmpty()
                        ? Double.NaN
                        : Stats.quantile(known.each(i -> bounds.get(i).maxShift(1)), known.weight(), 0.5),
                rowsToFlip.length == 0
                        ? List.of()
                        : Validation.ADDED_ROWS.stream()
                                .map(added -> known.mean(i -> rowsToFlip[i] > added ? 1 : 0))
                                .toList());
    }

    private static List<Certifier.At> certify(Certifier certifier, Rows rows) {
        return IntStream.range(0, rows.size())
                .parallel()
                .mapToObj(i -> certifier.at(rows.row(i)))
                .toList();
    }
}
