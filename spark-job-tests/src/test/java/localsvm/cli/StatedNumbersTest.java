package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import localsvm.core.data.Hashing;
import localsvm.ml.LocalSvmClassificationModel;
import localsvm.serving.CertifiedPrediction;
import localsvm.serving.Scorer;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** What train and predict state about validation, budgets and certificates is true. */
class StatedNumbersTest extends CommandSuite {
    /** Six slightly different rows for each customer, whose label is a coin that leans on x. */
    private static String customers(int count, long seed) {
        Random noise = new Random(seed);
        return csv("customer,x,y,z,label", 6 * count, i -> {
            Random own = new Random(Hashing.combine(seed, i / 6));
            double[] x = own.doubles(3, -2, 2).toArray();
            String features = Arrays.stream(x)
                    .mapToObj(value -> String.valueOf(value + 0.005 * noise.nextGaussian()))
                    .collect(Collectors.joining(","));
            return "c" + i / 6 + "," + features + "," + (own.nextDouble() < 1 / (1 + Math.exp(-x[0])) ? "yes" : "no");
        });
    }

    @Test
    void nearCopiesGetAWarningAndGroupsGiveTheLossOnNewCustomers() throws IOException {
        write("train.csv", customers(300, 1));
        write("new.csv", customers(500, 2));
        String train = "train --input @train.csv --test @new.csv --model @model --overwrite --json --effort 0.2 ";

        Outcome plain = run(train + "--ignore customer" + QUICK);
        Outcome grouped = run(train + "--group customer");

        assertThat(plain.err()).contains("nearer to a training row than chance", "--group");
        assertThat(grouped.err()).doesNotContain("nearer to");
        assertThat(grouped.json().at("/test/logLoss").asDouble()).isLessThan(0.6);
        assertThat(grouped.json().at("/validation/loss").asDouble()).isBetween(0.4, 0.75);
        write("nameless.csv", classes(50).replace("colour", "z").replaceAll("red|green|blue", "1"));
        refused("refit --from @model --input @nameless.csv --model @next", "--group", "needs that column");
    }

    /** A customer keeps one town and device over many shops, and the more rows, the likelier a yes. */
    private static String accounts(int count, long seed) {
        Random random = new Random(seed);
        StringBuilder table = new StringBuilder("customer,town,device,shop,x,label\n");
        for (int customer = 0; customer < count; customer++) {
            boolean yes = random.nextDouble() < 0.2;
            String own = "c" + customer + ",t" + random.nextInt(100) + ",d" + random.nextInt(100);
            for (int left = 1 + random.nextInt(yes ? 10 : 3); left > 0; left--) {
                table.append(own + ",s" + random.nextInt(30) + "," + (random.nextGaussian() + (yes ? 1 : 0))
                        + (yes ? ",yes\n" : ",no\n"));
            }
        }
        return table.toString();
    }

    @Test
    void theRestOfAHeldOutGroupDoesNotFlatterItsRows() throws IOException {
        write("train.csv", accounts(2_000, 1));
        write("new.csv", accounts(2_000, 2));

        JsonNode result = run("train --input @train.csv --test @new.csv --model @model --json --group customer" + QUICK
                        + " --global additive")
                .json();

        assertThat(result.at("/validation/loss").asDouble())
                .isCloseTo(result.at("/test/logLoss").asDouble(), within(0.08));
    }

    @Test
    void withTimeTheValidationRowsAreTheLatest() throws IOException {
        LocalDate start = LocalDate.of(2024, 1, 1);
        write(
                "train.csv",
                csv(
                        "day,shop,x,label",
                        600,
                        i -> start.plusDays(i) + ",s" + i / 10 + "," + x(i) + "," + (x(i) + (i < 540 ? 0 : 10))));
        String train = "train --input @train.csv --model @model --overwrite --json --global additive" + QUICK;

        for (String flags : List.of(" --time day --ignore shop", " --time day --group shop")) {
            JsonNode validation = run(train + flags).json().get("validation");
            assertThat(validation.get("rows").asInt()).isEqualTo(60);
            assertThat(validation.get("loss").asDouble()).isCloseTo(10, within(0.5));
            double[] before = predict("@model", "@train.csv", "prediction");
            run("refit --from @model --input @train.csv --model @next --overwrite");
            assertThat(predict("@next", "@train.csv", "prediction")).containsExactly(before, within(0.05));
        }
        write("gap.csv", "day,x,label\n2024-01-01,1,1.5\n,2,2.5\n");
        refused("train --input @gap.csv --model @other --time day", "line 3", "the time column 'day'");
    }

    @Test
    void aModelThatLearnedNothingSaysSo() throws IOException {
        Random random = new Random(1);
        write("noise.csv", csv("x,y,label", 400, i -> x(i) + "," + y(i) + "," + random.nextGaussian()));
        write("signal.csv", csv("x,y,label", 400, i -> x(i) + "," + y(i) + "," + surface(i)));

        Outcome noise = run("train --input @noise.csv --model @noise --json" + QUICK);
        Outcome signal = run("train --input @signal.csv --model @signal" + QUICK);

        assertThat(noise.err()).contains("no better than a constant");
        assertThat(noise.json().at("/validation/constantLoss").asDouble())
                .isCloseTo(Math.sqrt(2 / Math.PI), within(0.25));
        assertThat(signal.err()).doesNotContain("no better", "nearer to");
        assertThat(signal.out()).contains("for the best constant", "The typical error is");
    }

    @Test
    void aBudgetHoldsForTheLargestRowWeight() throws IOException {
        String rows =
                csv("x,y,w,label", 300, i -> x(i) + "," + y(i) + "," + (i == 0 ? 1_000 : 1) + "," + (5 + surface(i)));
        write("train.csv", rows);
        write("more.csv", rows + "1,1,1000,1e6\n");
        write("heavier.csv", rows + "1,1,50000,1e6\n");

        JsonNode summary = run("train --input @train.csv --weight w --max-shift 0.5 --model @model --json")
                .json();
        run("refit --from @model --input @more.csv --model @next");

        assertThat(summary.at("/robustness/rowWeight").asDouble()).isEqualTo(1_000);
        assertThat(predict("@next", "@more.csv", "prediction"))
                .containsExactly(predict("@model", "@more.csv", "prediction"), within(0.5));
        JsonNode heavier = run("refit --from @model --input @heavier.csv --model @last --json")
                .json()
                .get("robustness");
        assertThat(heavier.get("rowWeight").asDouble()).isEqualTo(50_000);
        assertThat(heavier.get("maxShiftPerRow").asDouble())
                .isGreaterThan(summary.at("/robustness/maxShiftPerRow").asDouble());
    }

    @Test
    void everyWayInGivesTheSameCertificate() throws IOException {
        Random random = new Random(3);
        write(
                "train.csv",
                csv(
                        "x,y,label",
                        1_500,
                        i -> x(i) + "," + y(i) + "," + (x(i) + random.nextGaussian() > 0 ? "yes" : "no")));
        write("new.csv", csv("x,y", 20, i -> x(i) + "," + y(i)));

        JsonNode summary = run("train --input @train.csv --model @model --json --effort 0.2")
                .json();
        run("predict --certify --model @model --input @new.csv --output @scored.csv");
        List<Row> frame = LocalSvmClassificationModel.load(path("model"))
                .certify(spark().read().option("header", true).csv(path("new.csv")))
                .select("maxShift", "rowsToFlip")
                .collectAsList();
        Scorer scorer = Scorer.load(folder.resolve("model"));

        assertThat(summary.at("/validation/certifiedAgainst1").asDouble()).isGreaterThan(0.8);
        for (int i = 0; i < frame.size(); i++) {
            CertifiedPrediction served = scorer.certify(Map.of("x", x(i), "y", y(i)));
            assertThat(served.maxShift())
                    .isEqualTo(numbers("scored.csv", "maxShift")[i])
                    .isEqualTo(frame.get(i).getDouble(0));
            assertThat(served.rowsToFlip())
                    .isEqualTo((int) numbers("scored.csv", "rowsToFlip")[i])
                    .isEqualTo(frame.get(i).getInt(1));
        }
        run("report --model @model --input @train.csv --output @report.html");
        assertThat(Files.readString(folder.resolve("report.html")).contains("{\"budget\":0.1,\"measure\":\"auc\""))
                .isTrue();
    }

    @Test
    void aLossWithNoBoundGetsNoCertificate() throws IOException {
        write("train.csv", csv("x,label", 40, i -> x(i) + "," + surface(i)));
        run("train --input @train.csv --model @model --loss least-squares" + QUICK);

        refused("predict --certify --model @model --input @train.csv --output @scored.csv", "not Lipschitz");
    }
}
