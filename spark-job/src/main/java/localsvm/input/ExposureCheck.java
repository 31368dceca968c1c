package localsvm.input;

import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.Sighting;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Means;
import localsvm.core.profile.Histograms;

/** Counts the exposures that cannot be scored, and those so long that their unit may be wrong. */
final class ExposureCheck implements Serializable {
    private static final long serialVersionUID = 1L;

    /** As for a feature: outside the range by more than half its width. */
    private static final double FAR = 1.5;

    private final String name;
    private final int column;
    private final double longest;
    private final Sighting bad = new Sighting();
    private long rows;
    private long far;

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
            bad.add(exposure, row);
        }
    }

    ExposureCheck merge(ExposureCheck other) {
        rows += other.rows;
        bad.merge(other.bad);
        far += other.far;
        return this;
    }

    /** Throws if a row cannot be scored, naming the first. */
    void refuseBad() {
        if (bad.count() > 0) {
            throw new BadInputException(bad.where()
                    + Means.badExposures(name, Cells.count(bad.count(), "row")).getMessage());
        }
    }

    Optional<String> warning() {
        return far > Histograms.MANY_FAR * rows
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "the exposure %s has %.0f%% of its rows far above %.3g, which none passed in training; check its unit",
                        Cells.show(name),
                        100.0 * far / rows,
                        longest))
                : Optional.empty();
    }
}
