package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SummedTableTest {
    private static final int POINTS = 1_000;

    /** One row for each point and class that has a case, with the sum of its cases' weights. */
    private static Rows summed(long seed, int cases, DoubleSupplier weight) {
        Random random = new Random(seed);
        double[] sums = new double[2 * POINTS];
        random.ints(cases, 0, sums.length).forEach(cell -> sums[cell] += weight.getAsDouble());
        Rows rows = Rows.of(
                IntStream.range(0, sums.length)
                        .mapToObj(cell -> new double[] {cell % POINTS})
                        .toArray(double[][]::new),
                IntStream.range(0, sums.length)
                        .mapToDouble(cell -> cell < POINTS ? 0 : 1)
                        .toArray());
        System.arraycopy(sums, 0, rows.weight, 0, sums.length);
        return rows.filter(cell -> sums[cell] > 0);
    }

    @Property(tries = 10, seed = "1")
    void countsAreFoundInAnyUnitAndBesideAStrayWeight(@ForAll long seed) {
        assertThat(SummedTable.unit(summed(seed, 200 * POINTS, () -> 1))).contains(1f);
        DoubleStream.of(1, 0.25, 1_000).forEach(unit -> {
            Rows rows = summed(seed, 5 * POINTS, () -> unit);
            rows.weight[7] = unit / 100;
            assertThat(SummedTable.unit(rows)).contains((float) unit);
        });
    }

    @Property(tries = 10, seed = "2")
    void sumsOfRoundedWeightsOrOfAmountsAreNoCounts(@ForAll long seed) {
        Random random = new Random(~seed);

        assertThat(SummedTable.unit(summed(seed, 6 * POINTS, () -> random.nextInt(1, 200) / 100.0)))
                .isEmpty();
        assertThat(SummedTable.unit(summed(seed, 6 * POINTS, () -> random.nextInt(50, 150))))
                .isEmpty();
    }
}
