package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.VectorColumn;

/** What a column of arrays held, position by position. */
final class VectorProfile implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final MedianSketch[] nonZeros;
    private final long[] missing;
    private long rows;

    VectorProfile(String name, int length) {
        ColumnEncoding.checkWidth(length);
        this.name = name;
        nonZeros = new MedianSketch[length];
        Arrays.setAll(nonZeros, position -> new MedianSketch(TableProfile.sketchCapacity(length)));
        missing = new long[length];
    }

    void add(double[] vector) {
        checkLength(vector.length);
        rows++;
        for (int i = 0; i < vector.length; i++) {
            if (!Double.isFinite(vector[i])) {
                missing[i]++;
            } else if (vector[i] != 0) {
                // Zeros are counted at the end, which keeps sparse data quick.
                nonZeros[i].add(vector[i], 1);
            }
        }
    }

    void merge(VectorProfile other) {
        checkLength(other.missing.length);
        rows += other.rows;
        for (int i = 0; i < missing.length; i++) {
            missing[i] += other.missing[i];
            nonZeros[i].merge(other.nonZeros[i]);
        }
    }

    private void checkLength(int length) {
        if (length != missing.length) {
            throw VectorColumn.wrongLength(name, missing.length, "one of " + length);
        }
    }

    VectorColumn toColumn(boolean wholeCellsMissing) {
        double[] fills = new double[missing.length];
        for (int i = 0; i < fills.length; i++) {
            nonZeros[i].add(0, rows - missing[i] - nonZeros[i].count());
            fills[i] = nonZeros[i].median();
        }
        return new VectorColumn(
                name, fills, wholeCellsMissing || Arrays.stream(missing).anyMatch(count -> count > 0));
    }
}
