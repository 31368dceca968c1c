package localsvm.input;

import java.util.List;
import java.util.Locale;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import localsvm.input.source.DataFile;
import org.jspecify.annotations.Nullable;

/** The file formats, each with the words that name it in an extension or in --format. */
enum Format {
    CSV("csv|tsv|tab|psv|txt"),
    LIBSVM("libsvm|svm|svmlight"),
    JSONL("jsonl|json|ndjson"),
    PARQUET("parquet|parq|pq"),
    ORC("orc");

    private static final String CHOICES = "csv, tsv, libsvm, jsonl, parquet, orc, delta or iceberg";

    private final String words;

    Format(String words) {
        this.words = words;
    }

    /** The format that was {@code given}, or else the one that all the files' extensions name. */
    static Format of(@Nullable String given, List<DataFile> files) {
        if (given != null) {
            Format format = named(given.toLowerCase(Locale.ROOT));
            if (format == null) {
                throw new BadInputException("--format " + Cells.show(given) + " is not " + CHOICES);
            }
            return format;
        }
        Format first = ofExtension(files.get(0));
        for (DataFile file : files) {
            if (ofExtension(file) != first) {
                throw new BadInputException(files.get(0).name() + " and " + file.name()
                        + " differ in format; give a glob that matches one kind, such as '*.csv'");
            }
        }
        return first;
    }

    private static Format ofExtension(DataFile file) {
        String name = file.name().toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|bz2|deflate)$", "");
        String extension = name.substring(name.lastIndexOf('.') + 1);
        Format format = named(extension);
        if (format == null) {
            throw new BadInputException(file.name()
                    + (extension.matches("xlsx?|ods|zip")
                            ? " is a workbook or archive; save its table as CSV"
                            : ": its extension does not tell its format; give --format " + CHOICES));
        }
        return format;
    }

    private static @Nullable Format named(String word) {
        for (Format format : values()) {
            if (word.matches(format.words)) {
                return format;
            }
        }
        return null;
    }
}
