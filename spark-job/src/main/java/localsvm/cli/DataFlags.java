package localsvm.cli;

import java.util.ArrayList;
import java.util.List;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.core.settings.ValueType;
import localsvm.input.source.DataOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read the data, as a picocli mixin. */
public final class DataFlags {
    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "classification or regression. Default: classification for a label of text, booleans or at"
                    + " most 20 whole numbers, and otherwise regression.")
    private @Nullable String task;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "csv, tsv, libsvm, jsonl, parquet, orc, delta or iceberg. Default: by the file's extension, or what a folder holds.")
    private @Nullable String format;

    @Option(
            names = "--label",
            paramLabel = "COLUMN",
            description = "The column to predict. A COLUMN is a name, a position from 1, or 'last'. Default: 'label',"
                    + " or the one that the model was trained on.")
    private @Nullable String label;

    @Option(
            names = "--features",
            paramLabel = "COLUMN",
            split = ValueType.SEPARATOR,
            splitSynopsisLabel = ",",
            description =
                    "The columns to learn from. Default: all the others, except those that look like" + " identifiers.")
    private List<String> features = new ArrayList<>();

    @Option(
            names = "--ignore",
            paramLabel = "COLUMN",
            split = ValueType.SEPARATOR,
            splitSynopsisLabel = ",",
            description = "Columns to leave out.")
    private List<String> ignore = new ArrayList<>();

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            split = ValueType.SEPARATOR,
            splitSynopsisLabel = ",",
            description = "Columns to read as categories even if they hold numbers, such as postal codes.")
    private List<String> categorical = new ArrayList<>();

    @Option(
            names = "--weight",
            paramLabel = "COLUMN",
            description = "Row weights, 0 or more. In the loss, a weight of 2 counts as the row twice.")
    private @Nullable String weight;

    @Option(
            names = "--id",
            paramLabel = "COLUMN",
            description = "The column that names each row in results. It is not a feature.")
    private @Nullable String id;

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Rows with one value, such as a customer's, are held out together. It is not a feature.")
    private @Nullable String group;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description =
                    "A number or date. Held-out rows are then later than the rows that are fitted. It is not a feature.")
    private @Nullable String time;

    @Option(
            names = "--exposure",
            paramLabel = "COLUMN",
            description =
                    "The label, and so the prediction, is a total over this exposure, such as years insured. It implies a regression.")
    private @Nullable String exposure;

    @Option(names = "--no-header", description = "The CSV file has no row of names. Give columns by position.")
    private boolean noHeader;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description = "What separates CSV cells: one character, 'tab', or 'space' for any run of spaces. Default:"
                    + " comma, semicolon, tab or |, as found in each file.")
    private @Nullable String separator;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "point (1,234.5) or comma (1.234,5). Default: as found in each CSV file.")
    private @Nullable String decimal;

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description = "The encoding of text files, such as windows-1252 or UTF-16. Default: UTF-8.")
    private @Nullable String encoding;

    @Option(
            names = "--date-format",
            paramLabel = "FORMAT",
            description = "day-first, month-first, or a pattern such as yyyyMMdd or 'dd.MM.yy HH:mm'. Needed only"
                    + " when the dates do not show it.")
    private @Nullable String dateFormat;

    /** Makes the task a regression, unless a flag gave one. */
    void implyRegression() {
        task = task == null ? TaskType.REGRESSION.key() : task;
    }

    boolean hasExposure() {
        return exposure != null;
    }

    public DataOptions options() {
        return new DataOptions(
                task == null ? null : DataOptions.parseTask(task),
                format,
                label,
                names(features),
                names(ignore),
                names(categorical),
                Role.columns(this::columnOf),
                noHeader,
                separator,
                decimal,
                encoding,
                dateFormat);
    }

    private static List<String> names(List<String> items) {
        return items.stream().map(ValueType::unescaped).toList();
    }

    private @Nullable String columnOf(Role role) {
        return switch (role) {
            case WEIGHT -> weight;
            case ID -> id;
            case GROUP -> group;
            case TIME -> time;
            case EXPOSURE -> exposure;
            default -> null;
        };
    }
}
