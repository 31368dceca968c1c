package localsvm.engine.fit;

import static localsvm.engine.Points.draw;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.RegionSummary;
import localsvm.core.model.Regression;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.Planner;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.StageLog;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class RefinementTest extends EngineSuite {
    private static final String ROUND = Stages.PREFIX + "cut regions that are too large";

    /** Plans without solving, from a sample so small that it affords only six regions. */
    private Refinement.Counted refine(Points points, int rows, Settings settings) {
        Examples examples = points.examples(spark(), rows, 2);
        JavaRDD<Rows> raw = Blocks.of(examples.rows(), 2, 0);
        Survey survey = Survey.of(examples, raw, 2, 1_000, TaskType.REGRESSION);
        Planner.Planned sketch = Planner.plan(
                settings,
                new Regression(),
                new double[0],
                new Planner.Data(
                        FeatureSchema.numeric(2),
                        Stats.range(2),
                        survey.sample(),
                        survey.rows(),
                        survey.distinctRows(),
                        Holdout.NONE,
                        1,
                        scaler -> GlobalRows.of(scaler.apply(survey.sample()), 0)));
        assertThat(sketch.plan().regions().count()).isLessThanOrEqualTo(6);
        return Refinement.run(spark(), sketch, raw, survey);
    }

    @Test
    void aPlanGrowsAThousandfoldInAFewRounds() {
        Settings settings = CHEAP.with(Catalog.REGION_SIZE, 10);
        try (StageLog log = new StageLog(spark())) {
            Refinement.Counted counted = refine(Points.WAVE, 60_000, settings);

            assertThat(counted.plan().regions().count()).isBetween(6_000, 6_600);
            assertThat(Arrays.stream(counted.rows()).max().orElseThrow())
                    .isLessThanOrEqualTo((long) Capacity.splitAt(settings));
            assertThat(Collections.frequency(log.names(), ROUND)).isBetween(1, 3);
        }
    }

    @Test
    void aFixedNumberIsExactAndEvenPastWhatTheSampleAffords() {
        FittedModel model = fitWave(PAST_THE_SAMPLE, CHEAP.with(Catalog.REGIONS, 701));

        IntSummaryStatistics rows = model.head().regions().stream()
                .mapToInt(RegionSummary::distinctRows)
                .summaryStatistics();
        assertThat(rows.getCount()).isEqualTo(701);
        assertThat((double) rows.getMax()).isLessThan(1.25 * rows.getAverage());
    }

    @Test
    void aRegionThatCannotBeCutPassesItsShareOn() {
        Points points = i -> i % 3 == 0 ? Points.row(-5, -5, draw(i, 2)) : Points.WAVE.at(i);
        assertThat(refine(points, 6_000, CHEAP.with(Catalog.REGIONS, 53)).rows())
                .hasSize(53);
    }
}
