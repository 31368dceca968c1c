package localsvm.cli;

import java.util.Map;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;

/** Names options as the command line's flags. */
enum FlagNames implements Message.Naming {
    INSTANCE;

    /** The options that are not in the catalog, and whose flag is not their param. */
    private static final Map<String, String> FLAGS = Map.of(
            OptionName.LABEL.param(),
            "label",
            OptionName.WEIGHT.param(),
            "weight",
            OptionName.ID.param(),
            "id",
            OptionName.GROUP.param(),
            "group",
            OptionName.TIME.param(),
            "time",
            OptionName.EXPOSURE.param(),
            "exposure",
            OptionName.FEATURES.param(),
            "features",
            OptionName.IGNORE.param(),
            "ignore",
            OptionName.CATEGORICAL.param(),
            "categorical",
            OptionName.DATE_FORMAT.param(),
            "date-format");

    @Override
    public String name(OptionName option) {
        String param = option.param();
        String flag = Catalog.named(param).map(Setting::flag).orElse(FLAGS.getOrDefault(param, param));
        return "--" + flag + (option.withParam() && !flag.equals(param) ? " (" + param + ")" : "");
    }

    @Override
    public boolean readsText() {
        return true;
    }
}
