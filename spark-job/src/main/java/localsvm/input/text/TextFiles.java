package localsvm.input.text;

import java.io.BufferedReader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.infer.TableRow;
import localsvm.input.source.DataFile;
import localsvm.transport.Transport;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;

/** Text files, cut into splits that tasks read in parallel and that together keep the files' order. */
public final class TextFiles {
    private static final long SMALLEST_SPLIT = 1 << 16;
    private static final long LARGEST_SPLIT = 1 << 25;

    /** Turns the text of a split into rows. */
    interface SplitParser<T> extends Serializable {
        Iterator<T> parse(TextSplit split, TextReader text, Configuration conf);
    }

    private final SparkSession spark;
    private final Broadcast<SerializableConfiguration> conf;
    private final String charset;
    private final List<TextSplit> splits = new ArrayList<>();
    private final int partitions;

    /** Files with a record on each line. */
    public TextFiles(SparkSession spark, Configuration hadoop, List<DataFile> files, Charset charset) {
        this(spark, hadoop, files, charset, TextSplit.Parser.LINES);
    }

    TextFiles(
            SparkSession spark, Configuration hadoop, List<DataFile> files, Charset charset, TextSplit.Parser parser) {
        this.spark = spark;
        this.conf = Transport.context(spark).broadcast(new SerializableConfiguration(hadoop));
        this.charset = charset.name();
        int cores = spark.sparkContext().defaultParallelism();
        long bytes = files.stream().mapToLong(DataFile::length).sum();
        long step = Math.max(SMALLEST_SPLIT, Math.min(LARGEST_SPLIT, bytes / cores / 4));
        int wanted = (int) Math.max(cores, bytes / LARGEST_SPLIT);
        long share = Math.max(step, bytes / wanted);

        List<DataFile> large = files.stream()
                .filter(file -> file.length() > share && hasAsciiLineEnds(charset))
                .toList();
        Iterator<long[]> cuts =
                findCuts(large, step, parser, bytes <= 4 * LARGEST_SPLIT).iterator();
        for (DataFile file : files) {
            if (file.length() > share && !large.isEmpty()) {
                int parts = (int) ((file.length() + share / 2) / share);
                // Each part of a compressed file has to decompress all that comes before it.
                splits.addAll(
                        TextSplit.at(file, cuts.next(), file.codec(hadoop) == null ? parts : Math.min(parts, cores)));
            } else {
                splits.add(TextSplit.whole(file));
            }
        }
        partitions = Math.min(splits.size(), 2 * wanted);
    }

    private static boolean hasAsciiLineEnds(Charset charset) {
        return charset.equals(StandardCharsets.UTF_8)
                || charset.name().matches("US-ASCII|ISO-8859-\\d+|windows-125\\d");
    }

    private List<long[]> findCuts(List<DataFile> files, long step, TextSplit.Parser parser, boolean onDriver) {
        Broadcast<SerializableConfiguration> shared = conf;
        if (onDriver || files.isEmpty()) {
            return files.stream()
                    .map(file -> TextSplit.findCuts(file, shared.value().value(), step, parser))
                    .toList();
        }
        return Transport.collect(Transport.indices(spark, files.size(), files.size())
                .map(index ->
                        TextSplit.findCuts(files.get(index), shared.value().value(), step, parser)));
    }

    <T> JavaRDD<T> parse(SplitParser<T> parser) {
        List<TextSplit> all = splits;
        Broadcast<SerializableConfiguration> shared = conf;
        String encoding = charset;
        return Transport.indices(spark, all.size(), partitions).flatMap(index -> {
            Configuration hadoop = shared.value().value();
            TextReader text = new TextReader(all.get(index), Charset.forName(encoding), hadoop);
            // The reader closes itself at its end; this is for a task that stops sooner.
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> text.close());
            return parser.parse(all.get(index), text, hadoop);
        });
    }

    /** Each line that is not blank, as a row of its text and its file's partition values. */
    JavaRDD<TableRow> lines() {
        return parse((split, text, hadoop) -> {
            AtomicLong line = new AtomicLong(split.firstLine());
            return new BufferedReader(text)
                    .lines()
                    .map(content -> new TableRow(
                            new Object[] {content, split.file().partition()},
                            DecimalMark.PLAIN,
                            split.file().name(),
                            line.getAndIncrement()))
                    .filter(row -> !textOf(row).isBlank())
                    .iterator();
        });
    }

    static String textOf(TableRow line) {
        return String.valueOf(line.cells()[0]);
    }

    static Map<?, ?> partitionOf(TableRow line) {
        return (Map<?, ?>) Objects.requireNonNull(line.cells()[1]);
    }
}
