package localsvm.input;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Means;
import org.jspecify.annotations.Nullable;

/** Counts the exposures that cannot be scored, and those so long that their unit may be wrong. */
final class ExposureCheck implements Serializable {
    private static final long serialVersionUID = 1L;

    /** As for a feature: over 2% of the rows lie outside the range by more than half its width. */
    private static final double FAR = 1.5;

    private static final double MANY_FAR = 0.02;

    private record Place(String origin, long line) implements Serializable {}

    private final String name;
    private final int column;
    private final double longest;
    private long rows;
    private long bad;
    private long far;
    private @Nullable Place firstBad;

    /** @param longest no exposure in training was longer */
    ExposureCheck(String name, int column, double longest) {
        this.name = name;
        this.column = column;
        this.longest = longest;
    }

    void add(TableRow row) {
        double exposure;
        try {
            exposure = Cells.number(row.cells()[column], row.mark(), name);
        } catch (BadInputException e) {
            throw row.blame(e);
        }
        rows++;
        far += exposure > FAR * longest ? 1 : 0;
        if (!Means.validExposure(exposure)) {
            bad++;
            keepFirst(new Place(row.origin(), row.line()));
        }
    }

    private void keepFirst(@Nullable Place place) {
        firstBad = Stream.concat(Stream.ofNullable(firstBad), Stream.ofNullable(place))
                .min(Comparator.comparing(Place::origin).thenComparingLong(Place::line))
                .orElse(null);
    }

    ExposureCheck merge(ExposureCheck other) {
        rows += other.rows;
        bad += other.bad;
        far += other.far;
        keepFirst(other.firstBad);
        return this;
    }

    /** Throws if a row cannot be scored, naming the first. */
    void refuseBad() {
        if (firstBad != null) {
            throw new BadInputException(TableRow.where(firstBad.origin(), firstBad.line())
                    + Means.badExposures(name, Cells.count(bad, "row")).getMessage());
        }
    }

    Optional<String> warning() {
        return far > MANY_FAR * rows
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "the exposure %s has %.0f%% of its rows far above %.3g, which none passed in training; check its unit",
                        Cells.show(name),
                        100.0 * far / rows,
                        longest))
                : Optional.empty();
    }
}
