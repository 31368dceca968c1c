package localsvm.core.model;

import java.util.Map;

/**
 * The rows that a model was tuned and calibrated on. A refit carries this on in its provenance.
 *
 * @param meanWeight of a row, which with an exposure is its mean
 * @param gain the {@link Validation#sureGain} of the fit, or 0 if it had no validation rows
 */
public record TunedOn(long rows, double meanWeight, double gain) {
    private static final String ROWS = "tunedOnRows";
    private static final String MEAN_WEIGHT = "tunedOnMeanWeight";
    private static final String GAIN = "tunedOnGain";

    public static TunedOn of(ModelHead head) {
        String rows = head.provenance().get(ROWS);
        String meanWeight = head.provenance().get(MEAN_WEIGHT);
        return rows != null && meanWeight != null
                ? new TunedOn(
                        Long.parseLong(rows),
                        Double.parseDouble(meanWeight),
                        Double.parseDouble(head.provenance().getOrDefault(GAIN, "0")))
                : new TunedOn(
                        head.rows(),
                        head.regions().stream()
                                        .mapToDouble(RegionSummary::weight)
                                        .sum()
                                / head.regions().stream()
                                        .mapToDouble(RegionSummary::rows)
                                        .sum(),
                        head.validation() == null ? 0 : head.validation().sureGain());
    }

    public Map<String, String> asProvenance() {
        return Map.of(ROWS, Long.toString(rows), MEAN_WEIGHT, Double.toString(meanWeight), GAIN, Double.toString(gain));
    }
}
