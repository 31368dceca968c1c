package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import localsvm.SavedModels;
import localsvm.core.data.Hashing;
import localsvm.serving.Contributions;
import localsvm.serving.Scorer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A credit model whose feed breaks, before any label arrives; full and compact. */
class WatchingTest extends CommandSuite {
    private static String applicants(int from, int count, int ageUnit, boolean labelled) {
        return csv("age,debt,region,opened" + (labelled ? ",label" : ""), count, k -> {
            Random random = new Random(Hashing.combine(1, from + k));
            int age = 20 + random.nextInt(50);
            double debt = random.nextDouble();
            return age * ageUnit + "," + (random.nextInt(10) == 0 ? "" : debt) + "," + colour(random.nextInt(3)) + ","
                    + LocalDate.of(2025, 1, 1).plusDays(random.nextInt(300))
                    + (labelled
                            ? "," + (3 * debt - age / 25.0 + 0.5 * random.nextGaussian() > 0 ? "bad" : "good")
                            : "");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --compact"})
    void aWrongUnitIsCaughtAndEachPredictionHasReasons(String flag) throws IOException {
        write("train.csv", applicants(0, 600, 1, true));
        write("fresh.csv", applicants(1_000, 200, 1, false));
        write(
                "months.csv",
                applicants(1_000, 200, 12, false).replace("blue", "teal").replaceAll("2025-03-\\d+", ""));
        run("train --input @train.csv --model @m --global additive" + QUICK + flag);

        assertThat(run("drift --model @m --input @fresh.csv --max-psi 0.1 --json")
                        .json()
                        .get("columns"))
                .map(column -> column.get("name").asText())
                .containsExactly("age", "debt", "region", "opened");
        Outcome broken = attempt("drift --model @m --input @months.csv --max-psi 0.25 --json");
        assertThat(broken.code()).isEqualTo(3);
        assertThat(broken.err()).contains("'age'", "'region'").doesNotContain("'debt'");
        assertThat(broken.json().at("/score/rawPsi").asDouble()).isGreaterThan(0.5);
        assertThat(broken.json().at("/columns/0/outOfRange").asDouble()).isEqualTo(1);
        assertThat(broken.json().at("/columns/2/unseen").asDouble()).isBetween(0.25, 0.4);
        assertThat(broken.json().at("/columns/3/missing").asDouble()).isBetween(0.05, 0.15);
        refused("drift --model @m --input @fresh.csv --max-loss-ratio 2", "label");
        assertThat(run("predict --model @m --input @months.csv --output @months-out.csv")
                        .err())
                .containsOnlyOnce("far outside")
                .contains("'age' has 100%");

        assertThat(run("predict --model @m --input @fresh.csv --output @p.csv --contributions --novelty --certify")
                        .err())
                .doesNotContain("far outside");
        Scorer scorer = Scorer.load(folder.resolve("m"));
        for (Map<String, String> row : table("p.csv")) {
            Contributions reasons = scorer.contributions(row);
            assertThat(reasons.byColumn()).containsOnlyKeys("age", "debt", "region", "opened");
            reasons.byColumn()
                    .forEach((column, value) -> assertThat(Double.parseDouble(row.get("contribution_" + column)))
                            .isEqualTo(value));
            assertThat(reasons.base()
                            + reasons.byColumn().values().stream()
                                    .mapToDouble(Double::doubleValue)
                                    .sum())
                    .isCloseTo(Double.parseDouble(row.get("score")), within(1e-9));
            assertThat(scorer.novelty(row)).isEqualTo(Double.parseDouble(row.get("novelty")));
        }
        assertThat(scorer.farColumns(table("months-out.csv").get(0))).containsExactly("age");

        run("effects --model @m --input @fresh.csv --output @e.csv");
        assertThat(table("e.csv"))
                .map(row -> row.get("column") + " " + row.get("value"))
                .contains("region red", "debt (missing)")
                .anyMatch(value -> value.matches("opened 2025-\\d\\d-\\d\\d"));
        run("report --model @m --input @months.csv --output @r.html");
        assertThat(folder.resolve("r.html")).content().contains("\"rawPsi\"");
    }

    @Test
    void anExposureIsOneMoreContribution() throws IOException {
        write(
                "t.csv",
                csv(
                        "x,years,label",
                        300,
                        i -> x(i) + "," + (1 + i % 3) + "," + Math.round((1 + i % 3) * Math.exp(x(i)))));
        run("train --input @t.csv --model @m --exposure years" + QUICK);
        run("predict --model @m --input @t.csv --output @p.csv --contributions");
        for (Map<String, String> row : table("p.csv")) {
            assertThat(Stream.of("x", "years", "base")
                            .mapToDouble(name -> Double.parseDouble(row.get("contribution_" + name)))
                            .sum())
                    .isCloseTo(Math.log(Double.parseDouble(row.get("prediction"))), within(1e-9));
        }
    }

    @Test
    void formatOneDoesWhatItCanAndOtherwiseSaysToTrainAgain() throws IOException {
        SavedModels.Fixture old = new SavedModels.Fixture(1, "two-classes");
        String both = " --model " + old.model() + " --input " + old.recorded("input.csv");
        run("effects --output @e.csv" + both);
        assertThat(table("e.csv")).isNotEmpty();
        for (String command : List.of(
                "predict --output @p.csv --contributions", "predict --output @p.csv --novelty", "drift --max-psi 1")) {
            refused(command + both, "Train it again");
        }
    }
}
