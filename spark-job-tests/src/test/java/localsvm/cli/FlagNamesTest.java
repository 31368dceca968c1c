package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.settings.Catalog;
import org.junit.jupiter.api.Test;

/** One message, worded for each front end. */
class FlagNamesTest {
    @Test
    void aMessageNamesFlagsOrParams() {
        Message message = Message.of(
                Catalog.REGION_SIZE.label(),
                " or ",
                OptionName.LABEL,
                Message.ifText(", or ", OptionName.DECIMAL),
                " for '--id'");

        assertThat(message.render(FlagNames.INSTANCE))
                .isEqualTo("--region-size (regionSize) or --label, or --decimal for '--id'");
        assertThat(new BadInputException(message)).hasMessage("regionSize or labelCol for '--id'");
    }

    @Test
    void everyOptionIsAFlagOfSomeCommand() throws IllegalAccessException {
        List<String> flags = Main.parser().getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().optionsMap().keySet().stream())
                .toList();

        for (java.lang.reflect.Field constant : OptionName.class.getFields()) {
            assertThat(flags).contains(FlagNames.INSTANCE.name((OptionName) constant.get(null)));
        }
    }
}
