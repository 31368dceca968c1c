package localsvm.core.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How a model does on rows that its plan's searches left out, scored by machines that did not see them. A figure that does
 * not exist is NaN.
 *
 * @param measure what the losses are, in words
 * @param constantLoss that of the best constant on the same rows
 * @param standardError of the difference between the two
 * @param totalRatio a regression's predicted total over the actual one
 * @param totalError the standard error of that
 * @param typicalError the median absolute error, where the scores are in the label's units
 * @param typicalShift the median, over the rows, of the most that one added row moves the prediction there
 * @param certified a classifier's share of decisions that so many added rows cannot change, for each of {@link #ADDED_ROWS}
 */
public record Validation(
        int rows,
        String measure,
        double loss,
        double constantLoss,
        double standardError,
        double totalRatio,
        double totalError,
        double typicalError,
        double typicalShift,
        List<Double> certified)
        implements Serializable {
    /** A predicted total that is off by a larger share gets a warning. */
    public static final double TOTAL_TOLERANCE = 0.05;

    public static final List<Integer> ADDED_ROWS = List.of(1, 3, 10);

    /** Whether the model beats the constant by more than chance would. */
    public boolean beatsConstant() {
        return constantLoss - loss > standardError;
    }

    /** The share of the constant's loss that the model saves, less a standard error. */
    public double sureGain() {
        return beatsConstant() ? (constantLoss - loss - standardError) / constantLoss : 0;
    }

    /** Whether the predicted total is off by more than 5%, beyond chance. */
    public boolean missesTotal() {
        return Math.abs(totalRatio - 1) > TOTAL_TOLERANCE + 2 * totalError;
    }

    /** For other thresholds, under which other decisions are certified. */
    public Validation withoutCertificates() {
        return new Validation(
                rows,
                measure,
                loss,
                constantLoss,
                standardError,
                totalRatio,
                totalError,
                typicalError,
                typicalShift,
                Collections.nCopies(certified.size(), Double.NaN));
    }

    /** The figures by name. */
    public Map<String, Double> values() {
        Map<String, Double> values = new LinkedHashMap<>();
        values.put("rows", (double) rows);
        values.put("loss", loss);
        values.put("constantLoss", constantLoss);
        values.put("totalRatio", totalRatio);
        values.put("typicalError", typicalError);
        values.put("typicalShift", typicalShift);
        for (int k = 0; k < ADDED_ROWS.size(); k++) {
            values.put("certifiedAgainst" + ADDED_ROWS.get(k), certified.isEmpty() ? Double.NaN : certified.get(k));
        }
        return values;
    }

    /** The figures as sentences. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Validation on %,d held-out rows: %s %.4g, against %.4g for the best constant.",
                rows,
                measure,
                loss,
                constantLoss));
        if (certified.contains(Double.NaN)) {
            lines.add("The share of certified decisions was measured under other thresholds, and is left out.");
        } else if (!certified.isEmpty()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "Held-out decisions certified against 1, 3 and 10 added rows: %.1f%%, %.1f%% and %.1f%%.",
                    100 * certified.get(0),
                    100 * certified.get(1),
                    100 * certified.get(2)));
        } else if (!Double.isNaN(typicalShift) && Double.isNaN(typicalError)) {
            lines.add(String.format(
                    Locale.ROOT,
                    "One added row moves the logarithm of a typical prediction by at most %.4g.",
                    typicalShift));
        } else if (!Double.isNaN(typicalShift)) {
            lines.add(String.format(
                    Locale.ROOT,
                    "One added row moves a typical prediction by at most %.4g. The typical error is %.4g.",
                    typicalShift,
                    typicalError));
        }
        return lines;
    }
}
