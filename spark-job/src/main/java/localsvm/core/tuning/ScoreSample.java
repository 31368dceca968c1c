package localsvm.core.tuning;

import java.io.Serializable;
import localsvm.core.data.Rows;

/**
 * Which rows report their held-out scores to the driver: a share of them, by hash. A row with very many copies would be missed or else
 * swamp the rest, so it gets a better chance and a smaller weight (Horvitz and Thompson, 1952).
 *
 * @param certainCopies a row with so many always reports
 */
public record ScoreSample(double share, double certainCopies) implements Serializable {
    public static final ScoreSample NONE = new ScoreSample(0, Double.POSITIVE_INFINITY);

    /** The factor on a row's weight, which is 0 unless it reports. */
    double factor(Rows rows, int i) {
        double chance = Math.min(1, Math.max(share, rows.copies[i] / certainCopies));
        return chance > 0 && rows.hash[i] <= (long) (chance * Long.MAX_VALUE) ? Math.min(1, share) / chance : 0;
    }
}
