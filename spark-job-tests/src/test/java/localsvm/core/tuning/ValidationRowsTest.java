package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.format.PlanCodec;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationRowsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theirLabelsShapeNeitherTheKernelNorTheMetricNorTheCuts(boolean compact) {
        Random random = new Random(1);
        Rows rows = Fit.labelled(
                        Fit.uniformPoints(random, 900, 3), x -> Math.sin(3 * x[0] * x[1]) + 0.2 * random.nextGaussian())
                .merged();
        Settings settings = Settings.DEFAULTS
                .with(Catalog.GLOBAL, "none")
                .with(Catalog.REGIONS, 2)
                .with(Catalog.COMPACT, compact);
        Fit fit = Fit.train(settings, 0, rows);
        Rows changed = rows.filter(i -> true);
        Arrays.setAll(
                changed.label, i -> rows.label[i] + 50 * fit.plan().holdout().validationShare(rows, i));
        Fit other = Fit.train(settings, 0, changed);

        assertThat(fit.plan().holdout().forPlanning(rows).size()).isBetween(800, 820);
        assertThat(PlanCodec.encode(other.plan())).isEqualTo(PlanCodec.encode(fit.plan()));
        for (int region = 0; region < 2; region++) {
            assertThat(other.machine(region).plan())
                    .usingRecursiveComparison()
                    .isEqualTo(fit.machine(region).plan());
            assertThat(other.regions().get(region).byFold())
                    .isEqualTo(fit.regions().get(region).byFold());
            assertThat(other.regions().get(region).ofValidation())
                    .isDeepEqualTo(fit.regions().get(region).ofValidation());
        }
    }

    @Test
    void forAnIntervalTheyAreScoredInPartsAndNeverByTheirOwnLabels() {
        Random random = new Random(2);
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 400, 2), x -> x[0] + 0.2 * random.nextGaussian())
                .merged();
        Fit fit = Fit.train(Fit.PLAIN.with(Catalog.INTERVAL, 0.9), 0, rows);
        Folds folds = new Folds(rows, TaskType.REGRESSION, fit.plan().holdout());
        IntPredicate validates = i -> folds.all()[i] == 0;
        Rows changed = rows.filter(i -> true);
        Arrays.setAll(changed.label, i -> rows.label[i] + (validates.test(i) && folds.validationPart(i) == 0 ? 5 : 0));

        double[] before = fit.regions().get(0).ofValidation()[0];
        TrainedRegion again = new RegionTuner(fit.plan(), fit.plan().map(changed), Fit.NEVER_CANCELLED).train(0, false);
        double[] after = again.ofValidation()[0];
        assertThat(again.byFold()).isEqualTo(fit.regions().get(0).byFold());

        int[] moved = IntStream.range(0, rows.size())
                .filter(i -> validates.test(i) && before[i] != after[i])
                .toArray();
        assertThat(moved)
                .isNotEmpty()
                .isEqualTo(IntStream.range(0, rows.size())
                        .filter(i -> validates.test(i) && folds.validationPart(i) > 0)
                        .toArray());
    }

    @Test
    void withTimeAFoldIsFittedOnEarlierRowsOnly() {
        Holdout holdout =
                Holdout.of(false, IntStream.range(0, 100).asDoubleStream().toArray(), 0.1);
        Rows rows = Fit.labelled(Fit.uniformPoints(new Random(1), 100, 1), x -> 0);
        Arrays.setAll(rows.hash, i -> holdout.rehash(rows.hash[i], 0, i));
        Folds folds = new Folds(rows, TaskType.REGRESSION, holdout);

        for (int fold = 0; fold < Search.FEW_FOLDS; fold++) {
            double[] training = folds.training(fold);
            double[] heldOut = folds.heldOut(fold);
            int first = 90 - 18 * (fold + 1);
            assertThat(IntStream.range(0, 100).filter(i -> training[i] > 0).toArray())
                    .isEqualTo(Stats.range(first));
            assertThat(IntStream.range(0, 100).filter(i -> heldOut[i] > 0).toArray())
                    .isEqualTo(IntStream.range(first, first + 18).toArray());
        }
    }
}
