package localsvm.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import localsvm.core.data.Stats;
import localsvm.core.simd.Loops;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FloatCholeskyTest {
    @Property(tries = 30, seed = "1")
    void theSolutionLeavesASmallResidualWhateverLiesOutsideTheUpperTriangle(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 150) int size) {
        Random random = new Random(seed);
        double[] points = random.doubles(size).toArray();
        double[][] matrix = new double[size][size];
        float[][] upper = new float[size][];
        for (int i = 0; i < size; i++) {
            upper[i] = Stats.narrowed(random.doubles(Loops.padded(size)).toArray());
            for (int j = i; j < size; j++) {
                upper[i][j] = (float) (Math.exp(-Math.abs(points[i] - points[j])) + (i == j ? 0.01 : 0));
                matrix[i][j] = upper[i][j];
                matrix[j][i] = upper[i][j];
            }
        }
        double[] wanted = random.doubles(size).toArray();

        double[] solution = new FloatCholesky(upper, 0.01).solve(wanted);

        assertThat(Arrays.stream(matrix)
                        .mapToDouble(row -> Vectors.dot(row, solution))
                        .toArray())
                .containsExactly(wanted, within(1e-3));
    }
}
