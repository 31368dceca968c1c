package localsvm.engine.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.Readout;
import localsvm.core.profile.Bins;
import localsvm.core.profile.Histogram;
import localsvm.engine.store.FittedModel;

/** The scores that new rows are expected to get, which drift compares theirs with. */
final class ScoreReference {
    /** Fewer rows than this share at frequent points hardly move the PSI. */
    private static final double MANY = 0.05;

    private static final int MIN_ROWS = 200;

    private record Counted(double[] scores, long rows) {}

    private ScoreReference() {}

    static Histogram ofHeldOut(Readout readout, LabelledScores rows) {
        return of(
                readout,
                Arrays.stream(rows.scores())
                        .map(scores -> new Counted(scores, 1))
                        .toList());
    }

    /**
     * New data repeats a frequent point, and all its rows then get the model's one score, which may lie in another bin than its held-out score.
     * So where there are many such rows, they count with the model's own scores.
     */
    static Optional<Histogram> withFrequentPoints(FittedModel model, LabelledScores heldOut, Rows sample) {
        Map<Long, Long> frequent = GlobalRows.frequent(sample, sample.copies, 0);
        long total = sample.totalCopies();
        long others =
                total - frequent.values().stream().mapToLong(Long::longValue).sum();
        if (model.distributed() || total < MIN_ROWS || others > (1 - MANY) * total) {
            return Optional.empty();
        }
        long[] keys = CrossFitting.keys(0, sample);
        List<Counted> counted = new ArrayList<>();
        for (int i = 0; i < heldOut.size(); i++) {
            int row = Arrays.binarySearch(sample.hash, heldOut.hash()[i]);
            if (row >= 0 && !frequent.containsKey(keys[row])) {
                counted.add(new Counted(heldOut.scores()[i], sample.copies[row]));
            }
        }
        if (counted.isEmpty() && others > MANY * total) {
            return Optional.empty();
        }
        // The frequent points are thinned as the others were.
        double share = counted.isEmpty()
                ? 1
                : counted.stream().mapToDouble(Counted::rows).sum() / (double) others;
        for (int i = 0; i < keys.length; i++) {
            Long rows = frequent.remove(keys[i]);
            if (rows != null) {
                counted.add(
                        new Counted(model.scores(sample.row(i)), Math.max(1, Math.round(share * rows.doubleValue()))));
            }
        }
        return Optional.of(of(model.head().readout(), counted));
    }

    private static Histogram of(Readout readout, List<Counted> counted) {
        double[] values = counted.stream()
                .mapToDouble(each -> readout.watched(each.scores()))
                .toArray();
        double[] rows = counted.stream().mapToDouble(Counted::rows).toArray();
        Histogram histogram = new Histogram(
                readout.classes() > 2 ? Bins.ofLevels(values, rows, readout.classes()) : Bins.ofNumbers(values, rows));
        IntStream.range(0, values.length)
                .forEach(i -> histogram.add(values[i], false, counted.get(i).rows()));
        return histogram;
    }
}
