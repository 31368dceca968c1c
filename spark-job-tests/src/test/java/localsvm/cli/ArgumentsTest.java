package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import localsvm.core.settings.Catalog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Help, config files, exit codes, and the refusal to replace. */
class ArgumentsTest extends CommandSuite {
    @BeforeEach
    void writeData() throws IOException {
        write("data.csv", classes(60));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "train",
                "predict",
                "evaluate",
                "inspect",
                "influence",
                "explain",
                "outliers",
                "drift",
                "refit",
                "report"
            })
    void helpDescribes(String command) {
        assertThat(run("--help").out()).contains(command);
        assertThat(run(command + " --help").out()).contains("localsvm " + command, "--model", "--json");
    }

    @Test
    void trainsHelpHasEverySetting() {
        assertThat(run("train --help").out())
                .contains(Catalog.ALL.stream()
                        .map(setting -> "--" + setting.flag() + (setting.equals(Catalog.COMPACT) ? "[=" : "="))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | No command",
                "fly | fly",
                "train --input @data.csv | --model",
                "train --input @absent.csv --model @m | absent.csv",
                "train --input @data.csv --model @m --test @absent.csv | absent.csv",
                "train --input @data.csv --model @m --label price | price",
                "train --input @data.csv --model @m --colour red | --colour",
                "train --input @data.csv --model @m --lambda -1 | --lambda",
                "train --input @data.csv --model @m --loss cubic | logistic, hinge",
                "train --input @data.csv --model @m --loss huber | not for classification",
                "train --input @data.csv --model @m --interval 0.9 | --interval",
                "train --input @data.csv --model @m --lambda 1 --lambda-schedule 1,0.2 | contradict",
                "train --input @data.csv --model @m --class-weights maybe=2 | maybe=2",
                "train --input @data.csv --model @m --regions 500 | --regions",
                "train --input @data.csv --model @m --config @absent.properties | absent.properties",
                "train --input @data.csv --model @m --config | --config",
                "train --input @data.csv --model= | path",
                "train --input @data.csv --model @data.csv --overwrite | is a file",
                "train --input @data.csv --model @. --overwrite | never replaced",
                "inspect --model @absent | no whole model",
                "inspect --model @data.csv | no whole model",
                "outliers --model @absent --output @o.csv --top many | --top"
            })
    void badArgumentsGetOneLineAndLeaveNoModel(String line, String words) {
        refused(line, words);
        assertThat(folder.resolve("m")).doesNotExist();
    }

    @Test
    void controlCodesNeverReachTheTerminal() {
        refused("train --input @data.csv --model @m --loss red\u001b[31m", "'red [31m'");
    }

    @Test
    void flagsWinOverTheConfigFile() throws IOException {
        write(
                "job.properties",
                "id=key\nmetric=none\ngamma=0.25\nlambda-schedule=1,0.25\nkernel=gaussian\njson=true\ntop=3\n");
        run("train --config @job.properties --input @data.csv --model @model --gamma 2 --lambda 0.125");

        JsonNode region =
                run("inspect --config @job.properties --model @model").json().at("/regions/0");
        assertThat(region.get("kernel").asText()).isEqualTo("gaussian");
        assertThat(region.get("gamma").asDouble()).isEqualTo(2);
        assertThat(region.get("lambda").asDouble()).isEqualTo(0.125);
        write("job.properties", "gama=1\n");
        refused("train --config @job.properties --input @data.csv --model @other", "gama");
    }

    @Test
    void nothingIsReplacedWithoutOverwrite() throws IOException {
        String train = "train --input @data.csv --model @model" + QUICK;
        run(train);
        refused(train, "--overwrite");
        run(train + " --overwrite --loss hinge");
        assertThat(run("inspect --json --model @model").json().get("loss").asText())
                .isEqualTo("hinge");

        for (String command : List.of("predict --input @data.csv --output", "report --output", "inspect --metrics")) {
            write("mine.csv", "precious");
            refused(command + " @mine.csv --model @model", "--overwrite");
            assertThat(folder.resolve("mine.csv")).hasContent("precious");
            run(command + " @mine.csv --model @model --overwrite");
            assertThat(Files.readString(folder.resolve("mine.csv"))).contains("colour");
        }
    }

    @Test
    void aCrossedThresholdExitsWithThreeAndStillReports() throws IOException {
        run("train --input @data.csv --model @model" + QUICK);
        String evaluate = "evaluate --json --model @model --input @data.csv";

        run(evaluate + " --max-error-rate 0.2 --min-auc 0.8");
        Outcome crossed = attempt(evaluate + " --max-log-loss 0 --metrics @metrics.json");
        assertThat(crossed.code()).isEqualTo(3);
        assertThat(crossed.json().at("/crossed/0").asText()).contains("logLoss");
        assertThat(folder.resolve("metrics.json")).hasContent(crossed.out());
        refused(evaluate + " --max-rmse 1", "--max-rmse");
    }
}
