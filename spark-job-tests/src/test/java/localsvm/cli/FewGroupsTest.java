package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Training with barely more groups or periods than folds. */
class FewGroupsTest extends CommandSuite {
    /** A monotone rule is refused where there is no global machine. */
    private void assertMonotoneFitForSeeds(int seeds) throws IOException {
        String train = "train --input @train.csv --model @model --overwrite --json --group site --increasing x --seed ";
        for (int seed = 0; seed < seeds; seed++) {
            assertThat(run(train + seed).json().at("/validation/loss").asDouble())
                    .isLessThan(0.35);
        }
    }

    @Test
    void aDozenGroupsSufficeForAGlobalMachineWhateverTheirHashes() throws IOException {
        write("train.csv", csv("site,x,label", 360, i -> i % 12 + "," + x(i) + "," + (x(i) + i % 7 / 7.0)));

        assertMonotoneFitForSeeds(12);
    }

    @Test
    void levelsFromAFewGroupsThatErrTogetherGetAWarning() throws IOException {
        Random noise = new Random(1);
        double[] shops = noise.doubles(20, -2, 2).toArray();
        write(
                "shops.csv",
                csv(
                        "shop,x,label",
                        1_500,
                        i -> i % 20 + "," + x(i) + "," + (shops[i % 20] + 0.2 * noise.nextGaussian())));
        write("alike.csv", csv("shop,x,label", 1_500, i -> i % 20 + "," + x(i) + "," + noise.nextGaussian()));
        String train = "train --model @model --overwrite --group shop" + QUICK;

        assertThat(run(train + " --input @shops.csv --interval 0.9").err()).contains("err together");
        assertThat(run(train + " --input @shops.csv --quantiles 0.9").err()).contains("err together");
        assertThat(run(train + " --input @shops.csv").err()).doesNotContain("err together");
        assertThat(run(train + " --input @alike.csv --interval 0.9").err()).doesNotContain("err together");
    }

    @Test
    void fourLargeGroupsAmongTinyOnesSufficeToo() throws IOException {
        write(
                "train.csv",
                csv("site,x,label", 640, i -> (i < 600 ? i % 4 : 4 + i % 8) + "," + x(i) + "," + (x(i) + i % 7 / 7.0)));

        assertMonotoneFitForSeeds(4);
    }

    @Test
    void aRegionsCentreDoesNotCountALargeGroupsEffectTwice() throws IOException {
        Random noise = new Random(1);
        write("train.csv", csv("site,x,label", 1_500, i -> {
            int site = i < 840 ? 0 : 1 + i % 15;
            return site + "," + x(i) + "," + (x(i) + (site == 0 ? 2 : 0) + 0.3 * noise.nextGaussian());
        }));
        write("small.csv", csv("x,label", 100, i -> x(i) + "," + x(i)));

        JsonNode result = run("train --input @train.csv --test @small.csv --model @model --json --group site"
                        + " --global additive --lambda 10")
                .json();

        // No site lies further than 2 from the small ones.
        assertThat(result.at("/test/mae").asDouble()).isLessThan(2);
    }

    @Test
    void aPlaceholderThatMakesOneLargeGroupGetsAWarning() throws IOException {
        write(
                "guests.csv",
                csv("customer,x,label", 800, i -> (i % 5 == 0 ? "guest" : i / 4) + "," + x(i) + "," + x(i)));
        write("dozen.csv", csv("customer,x,label", 800, i -> i % 12 + "," + x(i) + "," + x(i)));
        String train = "train --model @model --overwrite --group customer" + QUICK;

        assertThat(run(train + " --input @guests.csv").err()).contains("--group has about 20%", "a value of its own");
        assertThat(run(train + " --input @dozen.csv").err()).doesNotContain("a value of its own");
    }
}
