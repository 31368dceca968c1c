package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.linalg.Matrices;
import localsvm.core.linalg.Vectors;

/** Tests the product of every two columns against the residuals in one matrix product, where a table for each pair would cost too much. */
final class ProductScreen {
    private static final int MAX_PAIRS = 200;

    /** Keeps a rare flag from being scaled up until a few rows decide its tests. */
    private static final double MIN_VARIANCE = 0.02;

    private ProductScreen() {}

    /**
     * The positions of the pairs, lower first, whose score test passes what chance gives among so many.
     *
     * @param bins by column, each row's bin
     */
    static List<int[]> pairs(List<int[]> bins, double[] slope) {
        int columns = bins.size();
        float[][] weighted = new float[columns][];
        Arrays.setAll(weighted, j -> standardised(bins.get(j)));
        float[][] byRow = Matrices.transposed(weighted, slope.length);
        double norm = Math.sqrt(Vectors.dot(slope, slope));
        for (float[] column : weighted) {
            for (int i = 0; i < column.length; i++) {
                column[i] *= (float) (slope[i] / norm);
            }
        }
        float[][] z = Matrices.product(weighted, byRow);
        double chance = Math.sqrt(2 * Math.log(columns * (columns / 2.0)));
        return IntStream.range(0, columns)
                .boxed()
                .flatMap(a -> IntStream.range(a + 1, columns)
                        .filter(b -> Math.abs(z[a][b]) > chance)
                        .mapToObj(b -> new int[] {a, b}))
                .sorted(Comparator.comparingDouble(pair -> -Math.abs(z[pair[0]][pair[1]])))
                .limit(MAX_PAIRS)
                .toList();
    }

    private static float[] standardised(int[] bin) {
        double sum = 0;
        double squares = 0;
        for (int value : bin) {
            sum += value;
            squares += (double) value * value;
        }
        double mean = sum / bin.length;
        double deviation = Math.sqrt(Math.max(MIN_VARIANCE, squares / bin.length - mean * mean));
        float[] column = new float[bin.length];
        for (int i = 0; i < column.length; i++) {
            column[i] = (float) ((bin[i] - mean) / deviation);
        }
        return column;
    }
}
