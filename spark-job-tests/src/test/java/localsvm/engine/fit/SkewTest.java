package localsvm.engine.fit;

import static localsvm.engine.Points.draw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Hashing;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SkewTest extends EngineSuite {
    private static final Settings SETTINGS = CHEAP.with(Catalog.REGION_SIZE, 150);

    private void assertNoRegionIsOversize(FittedModel model) {
        assertThat(model.head().regions()).allSatisfy(region -> {
            assertThat(region.distinctRows()).isLessThanOrEqualTo((int) Capacity.splitAt(SETTINGS));
            assertThat(region.sampled()).isFalse();
        });
    }

    @Test
    void aDenseClumpIsCutLikeAnyOtherRows() {
        Points points = i -> i % 10 == 0
                ? Points.WAVE.at(i)
                : Points.row(0.5 + 1e-3 * draw(i, 0), 0.5 + 1e-3 * draw(i, 1), draw(i, 2));
        assertNoRegionIsOversize(fit(points.examples(spark(), PAST_THE_SAMPLE, 3), SETTINGS));
    }

    @Test
    void identicalRowsBecomeOneWeightedRow() {
        Points points = i -> i < 1_000 ? Points.WAVE.at(i) : Points.row(0.5, 0.5, 3);
        FittedModel model = fit(points.examples(spark(), 301_000, 4), SETTINGS);

        assertNoRegionIsOversize(model);
        assertThat(model.head().regions())
                .anySatisfy(region -> assertThat(region.rows()).isGreaterThan(300_000));
        assertThat(model.scores(new double[] {0.5, 0.5})[0]).isCloseTo(3, within(0.1));
    }

    @Test
    void rowsThatNoCutSeparatesKeepAReweightedSample() {
        Points points = i -> i < 2_000 ? Points.WAVE.at(i) : Points.row(0.5, 0.5, 3 + draw(i, 2));
        FittedModel model = fit(points.examples(spark(), 2_000 + PAST_THE_SAMPLE, 3), SETTINGS);

        int cap = new Capacity(spark(), SETTINGS, 2, 2).sampleAt(SETTINGS, Capacity.plannedRows(SETTINGS));
        List<RegionSummary> regions = model.head().regions();
        assertThat(regions)
                .allSatisfy(region -> assertThat(region.distinctRows()).isLessThanOrEqualTo(cap));
        assertThat(regions)
                .filteredOn(RegionSummary::sampled)
                .isNotEmpty()
                .allSatisfy(region -> assertThat(region.weight()).isCloseTo(PAST_THE_SAMPLE, within(7_000.0)));
        assertThat(news).anyMatch(line -> line.contains("kept a reweighted sample"));
        assertThat(model.scores(new double[] {0.5, 0.5})[0]).isCloseTo(3.5, within(0.1));
    }

    @Test
    void aClusterThatTheSampleMissesGetsItsOwnRegions() {
        // The sample is the rows with the smallest hashes, and these all have the largest.
        Points points = i -> i < PAST_THE_SAMPLE
                ? Points.WAVE.at(i)
                : IntStream.iterate(3, salt -> salt + 1)
                        .mapToObj(salt -> new double[] {9 + draw(i, salt), 9 + draw(i, 1)})
                        .filter(x -> Hashing.row(0, x, Stats.range(2), 5) > 0.97 * Long.MAX_VALUE)
                        .map(x -> Points.row(x[0], x[1], 5))
                        .findFirst()
                        .orElseThrow();
        Examples examples = points.examples(spark(), PAST_THE_SAMPLE + 5_000, 3);
        Survey survey =
                Survey.of(examples, Blocks.of(examples.rows(), 2, 0), 2, Survey.sampleLimit(2), TaskType.REGRESSION);
        assertThat(Arrays.stream(survey.sample().label)).doesNotContain(5.0);

        FittedModel model = fit(examples, SETTINGS);
        assertNoRegionIsOversize(model);
        assertThat(model.scores(new double[] {9.5, 9.5})[0]).isCloseTo(5, within(0.1));
    }
}
