package localsvm.core.model;

import java.util.Map;

/**
 * The rows that a model was tuned and calibrated on. A refit carries this on in its provenance.
 *
 * @param meanWeight of a row, which with an exposure is its mean
 */
public record TunedOn(long rows, double meanWeight) {
    private static final String ROWS = "tunedOnRows";
    private static final String MEAN_WEIGHT = "tunedOnMeanWeight";

    public static TunedOn of(ModelHead head) {
        String rows = head.provenance().get(ROWS);
        String meanWeight = head.provenance().get(MEAN_WEIGHT);
        return rows != null && meanWeight != null
                ? new TunedOn(Long.parseLong(rows), Double.parseDouble(meanWeight))
                : new TunedOn(
                        head.rows(),
                        head.regions().stream()
                                        .mapToDouble(RegionSummary::weight)
                                        .sum()
                                / head.regions().stream()
                                        .mapToDouble(RegionSummary::rows)
                                        .sum());
    }

    public Map<String, String> asProvenance() {
        return Map.of(ROWS, Long.toString(rows), MEAN_WEIGHT, Double.toString(meanWeight));
    }
}
