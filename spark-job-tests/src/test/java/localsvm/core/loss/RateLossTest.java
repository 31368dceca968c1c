package localsvm.core.loss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.features.FeatureMap;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Means;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.region.Node;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RateLossTest {
    /** From scripts/record_rates.py: scikit-learn for the linear kernel with no cap, and SciPy for the other. */
    static Stream<JsonNode> cases() throws IOException {
        try (MappingIterator<JsonNode> lines = new ObjectMapper()
                .readerFor(JsonNode.class)
                .readValues(RateLossTest.class.getResourceAsStream("/rates/cases.jsonl"))) {
            return lines.readAll().stream();
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("cases")
    void theSolverFindsWhatOtherOptimisersDo(JsonNode json) {
        ObjectMapper mapper = new ObjectMapper();
        double[][] x = mapper.convertValue(json.get("x"), double[][].class);
        Rows rows = Rows.of(x, mapper.convertValue(json.get("rate"), double[].class));
        Arrays.setAll(rows.weight, i -> json.get("exposure").get(i).asDouble());
        FeatureMap features = FeatureMap.identity(FeatureSchema.numeric(2));
        Plan plan = new Plan(
                Fit.PLAIN.with(Catalog.TOL, 1e-11),
                new Means(json.get("power").asDouble(), 1, 1, json.get("cap").asDouble(), 1),
                new double[0],
                LabelScale.CLASSES,
                features,
                new Regions(new Node.Leaf(0), Weighting.UNIFORM));
        Kernel kernel = new Kernel(KernelType.of(json.get("kernel").asText()), 0.5, 1, 0);

        Fit fit = Fit.under(plan, List.of(RegionPlan.plain(features.space(), kernel, 0.01)), rows);

        assertThat(fit.predict(x))
                .containsExactly(mapper.convertValue(json.get("scores"), double[].class), within(1e-4));
    }

    @Property(tries = 300, seed = "1")
    void theCurvatureKeepsItsBoundAndAStepSolvesItsEquation(@ForAll long seed) {
        Random random = new Random(seed);
        double power = random.nextBoolean() ? 1 + random.nextInt(2) : random.nextDouble(1.01, 1.99);
        Loss loss = LossSpec.rate(power, 5, 3);
        double y = power < 2 && random.nextBoolean() ? 0 : random.nextDouble(0.01, 5);
        double t = 4 * random.nextGaussian();
        double u = loss.negativeGradient(y, 4 * random.nextGaussian());
        double q = Math.exp(3 * random.nextGaussian());

        double v = loss.step(y, u, loss.restingResidual(y, u), -t, q);

        assertThat(loss.curvature(y, t)).isLessThanOrEqualTo(loss.maxCurvature());
        assertThat(v)
                .isCloseTo(
                        loss.negativeGradient(y, t + q * (v - u)),
                        within(1e-12 + 1e-3 * Math.abs(loss.negativeGradient(y, t) - u)));
    }

    @Property(tries = 12, seed = "2")
    void oneWildClaimStaysWithinTheBudget(@ForAll long seed, @ForAll boolean counts) {
        Random random = new Random(seed);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 200, 2), x -> Math.floor(Math.exp(x[0] / 2) * random.nextExponential()));
        Fit fit = Fit.train(
                Settings.DEFAULTS
                        .with(Catalog.LOSS, counts ? "poisson" : "tweedie")
                        .with(Catalog.EFFORT, 0.1)
                        .with(Catalog.MAX_SHIFT, 0.2),
                0,
                rows);
        double[][] at = Fit.uniformPoints(random, 30, 2);

        Fit attacked = fit.refit(Fit.plus(rows, Rows.of(new double[][] {at[0]}, new double[] {1e9})));

        assertThat(Fit.largestDifference(fit.predict(at), attacked.predict(at)))
                .isPositive()
                .isLessThan(fit.bounds(0).maxShiftPerRow());
        assertThat(fit.bounds(0).maxShiftPerRow()).isLessThanOrEqualTo(0.2 * (1 + 1e-9));
    }
}
