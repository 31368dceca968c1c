package localsvm.core.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PsiTest {
    private static final FeatureSchema SCHEMA = new FeatureSchema(List.of(
            new FeatureSchema.Feature("normal", List.of()),
            new FeatureSchema.Feature("skewed", List.of()),
            new FeatureSchema.Feature("rare", List.of()),
            new FeatureSchema.Feature(
                    "shop",
                    IntStream.range(0, 5_000).mapToObj(Integer::toString).toList())));

    private static Rows draw(int count, Random random, double shift) {
        return Rows.of(
                Stream.generate(() -> new double[] {
                            random.nextGaussian() + shift,
                            Math.floor(Math.exp(random.nextGaussian())),
                            random.nextDouble() < 0.01 ? 1 : 0,
                            Math.floor(Math.pow(5_000, random.nextDouble()))
                        })
                        .limit(count)
                        .toArray(double[][]::new),
                new double[count]);
    }

    private static Histograms trained(Rows rows) {
        Histograms training = Histograms.forSample(InputColumn.of(SCHEMA), SCHEMA, rows);
        training.add(rows);
        return training;
    }

    private static List<Psi> compare(Histograms training, Rows rows) {
        Histograms fresh = training.empty();
        fresh.add(rows);
        return IntStream.range(0, SCHEMA.width())
                .mapToObj(c -> Psi.of(training.each().get(c), fresh.each().get(c), SCHEMA.width()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"300, 1", "300, 30", "300, 3000", "5000, 5", "5000, 20", "5000, 100", "5000, 1000"})
    void freshRowsRaiseNoAlarmAtAnyThreshold(int trainingRows, int batchRows) {
        Random random = new Random(batchRows);
        int alarms = 0;
        for (int model = 0; model < 50; model++) {
            Rows rows = draw(trainingRows, random, 0);
            Set<Double> seen = Arrays.stream(rows.column(3)).boxed().collect(Collectors.toSet());
            Histograms training = trained(rows);
            for (int batch = 0; batch < 20; batch++) {
                Rows fresh = draw(batchRows, random, 0);
                // An encoding gives a level that it never saw the index past the others.
                Arrays.setAll(
                        fresh.values, k -> k % 4 == 3 && !seen.contains(fresh.values[k]) ? 5_000 : fresh.values[k]);
                alarms += compare(training, fresh).stream().anyMatch(psi -> psi.beyondChance() > 0) ? 1 : 0;
            }
        }
        assertThat(alarms).as("of 1,000 batches").isLessThanOrEqualTo(10);
    }

    @Test
    void aShiftedNormalHasItsTextbookIndex() {
        Random random = new Random(1);
        // Over ten equal bins, a shift of half a standard deviation gives 0.238.
        Psi psi = compare(trained(draw(50_000, random, 0)), draw(50_000, random, 0.5))
                .get(0);
        assertThat(psi.beyondChance()).isCloseTo(0.238, within(0.015));
    }

    @Test
    void aSmallBatchStillShowsAWrongUnit() {
        Random random = new Random(1);
        assertThat(compare(trained(draw(5_000, random, 0)), draw(25, random, 10))
                        .get(0)
                        .beyondChance())
                .isGreaterThan(0.25);
    }
}
