package localsvm.core.model;

/**
 * A calibration, and how the model does under it on the validation rows.
 *
 * @param measure what the losses are, in words
 * @param losses by row, under a calibration that did not see the row
 * @param constantLosses by row, of the constant that is best on these rows
 */
public record Calibrated(Calibration calibration, String measure, double[] losses, double[] constantLosses) {
    /** What the model saves on a row, beside the constant. */
    public double saved(int row) {
        return constantLosses[row] - losses[row];
    }
}
