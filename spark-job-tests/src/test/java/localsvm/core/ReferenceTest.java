package localsvm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.features.FeatureMap;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.model.RegionSummary;
import localsvm.core.model.Regression;
import localsvm.core.region.Node;
import localsvm.core.region.Regions;
import localsvm.core.region.Split;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferenceTest {
    private static final double[][] QUERIES = Reference.table("queries.csv");

    static Stream<Named<JsonNode>> machines() {
        return Reference.cases("machines.jsonl");
    }

    static Stream<Named<JsonNode>> figureOne() {
        return Reference.cases("outliers.jsonl");
    }

    private static void assertClose(double[] actual, JsonNode expected, double tolerance) {
        double[] wanted = Reference.numbers(expected);
        double size = Math.max(1, Fit.largestDifference(wanted, new double[wanted.length]));
        assertThat(actual).containsExactly(wanted, within(tolerance * size));
    }

    @ParameterizedTest
    @MethodSource("machines")
    void oneMachineMatches(JsonNode json) {
        TaskType task = TaskType.valueOf(json.get("task").asText().toUpperCase(Locale.ROOT));
        Rows rows = Reference.rows(task, Reference.table(task.key() + ".csv"));
        Fit fit = Fit.train(Reference.settings(json), task == TaskType.CLASSIFICATION ? 2 : 0, rows);
        RegionSummary region = fit.regions().get(0).summary();

        assertThat(region.converged()).isTrue();
        assertClose(fit.predict(QUERIES), json.get("scores"), 1e-4);
        assertThat(region.rkhsNorm()).isCloseTo(json.get("rkhsNorm").asDouble(), within(1e-3));
        assertThat(objective(fit, rows)).isCloseTo(json.get("objective").asDouble(), within(1e-6));
        assertThat(fit.bounds(0).lipschitz())
                .isEqualTo(
                        json.get("lipschitz").isNull()
                                ? null
                                : json.get("lipschitz").asDouble());
        if (json.has("z")) {
            double[][] curves = fit.influence(Reference.rows(task, Reference.numbers(json.get("z"))), QUERIES);
            assertClose(curves[0], json.get("influence"), 1e-4);
            assertClose(curves[1], json.get("sensitivityCurve"), 1e-4);
        }
    }

    private static double objective(Fit fit, Rows rows) {
        Objective objective = fit.plan().objective();
        RegionSummary region = fit.regions().get(0).summary();
        double[] labels = objective.labels(rows, 0, LabelScale.CLASSES);
        double[] scores =
                fit.predict(IntStream.range(0, rows.size()).mapToObj(rows::row).toArray(double[][]::new));
        return IntStream.range(0, rows.size())
                        .mapToDouble(i -> objective.loss().value(labels[i], scores[i]))
                        .average()
                        .orElseThrow()
                + region.lambda() * region.rkhsNorm() * region.rkhsNorm();
    }

    @ParameterizedTest
    @MethodSource("machines")
    void aLooseGapStillBoundsTheDistanceToTheMinimum(JsonNode json) {
        TaskType task = TaskType.valueOf(json.get("task").asText().toUpperCase(Locale.ROOT));
        Rows rows = Reference.rows(task, Reference.table(task.key() + ".csv"));
        Fit fit = Fit.train(
                Reference.settings(json).with(Catalog.TOL, 0.02), task == TaskType.CLASSIFICATION ? 2 : 0, rows);

        assertThat(objective(fit, rows) - json.get("objective").asDouble())
                .isBetween(-1e-6, fit.regions().get(0).summary().dualityGap() + 1e-6);
    }

    @Test
    void threeHandBuiltSlabsMatch() {
        JsonNode json =
                Reference.cases("composed.jsonl").findFirst().orElseThrow().getPayload();
        Node slab = new Node.Leaf(0.3);
        Node root = Node.Fork.of(new Split.Axis(0, -0.6), slab, Node.Fork.of(new Split.Axis(0, 0.6), slab, slab));
        Plan plan = new Plan(
                Reference.settings(json),
                new Regression(),
                new double[0],
                LabelScale.CLASSES,
                FeatureMap.identity(FeatureSchema.numeric(3)),
                new Regions(root, Weighting.UNIFORM));
        List<RegionPlan> slabs = new ArrayList<>();
        json.get("regions")
                .forEach(region -> slabs.add(RegionPlan.plain(
                        plan.space(),
                        Kernel.radial(KernelType.GAUSSIAN, region.get("gamma").asDouble()),
                        region.get("lambda").asDouble())));

        Fit fit = Fit.under(plan, slabs, Reference.rows(TaskType.REGRESSION, Reference.table("regression.csv")));

        assertClose(fit.predict(QUERIES), json.get("scores"), 1e-4);
        assertThat(fit.bounds(0.01).influenceBound())
                .isCloseTo(json.get("influenceBound").asDouble(), within(1e-9));
        assertClose(
                fit.influence(Reference.rows(TaskType.REGRESSION, Reference.numbers(json.get("z"))), QUERIES)[0],
                json.get("influence"),
                1e-4);
    }

    private static Rows line(String change) {
        List<double[]> table = new ArrayList<>(List.of(Reference.table("line.csv")));
        switch (change) {
            case "clean" -> {}
            case "label at x1=-2 set to 100" -> table.replaceAll(row -> row[1] == -2 ? new double[] {100, -2} : row);
            case "3 rows (x1=100, label=0) added" -> table.addAll(Collections.nCopies(3, new double[] {0, 100}));
            case "rows (100, 100) and (100, 0) added" ->
                table.addAll(List.of(new double[] {100, 100}, new double[] {0, 100}));
            default -> throw new IllegalArgumentException(change);
        }
        return Reference.rows(TaskType.REGRESSION, table.toArray(double[][]::new));
    }

    @ParameterizedTest
    @MethodSource("figureOne")
    void figureOneMatches(JsonNode json) {
        Fit fit = Fit.train(Reference.settings(json), 0, line(json.get("data").asText()));
        double[][] at = Arrays.stream(Reference.numbers(json.get("at")))
                .mapToObj(x -> new double[] {x})
                .toArray(double[][]::new);

        assertThat(fit.predict(at)).containsExactly(Reference.numbers(json.get("scores")), within(1e-3));
    }

    @Test
    void leverageRowsMoveTheLinearFitAndNotTheGaussianOne() {
        Settings settings =
                Reference.settings(figureOne().findFirst().orElseThrow().getPayload());
        double[][] at = {{-4}, {4}};
        ToDoubleFunction<String> shift = kernel -> Fit.largestDifference(
                Fit.train(settings.with(Catalog.KERNEL, kernel), 0, line("clean"))
                        .predict(at),
                Fit.train(settings.with(Catalog.KERNEL, kernel), 0, line("3 rows (x1=100, label=0) added"))
                        .predict(at));

        assertThat(shift.applyAsDouble("linear")).isGreaterThan(3);
        assertThat(shift.applyAsDouble("gaussian")).isLessThan(0.05);
    }
}
