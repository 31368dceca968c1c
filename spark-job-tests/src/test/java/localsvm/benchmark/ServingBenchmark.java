package localsvm.benchmark;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import localsvm.serving.Scorer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The latency of scoring one row of named text values, over the rows of a gzipped CSV file. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ServingBenchmark {
    @Param("")
    public String model;

    @Param("")
    public String input;

    private Scorer scorer;
    private List<Map<String, String>> rows;
    private int next;

    @Setup
    public void load() throws IOException {
        scorer = Scorer.load(Path.of(model));
        CsvParserSettings settings = new CsvParserSettings();
        settings.setHeaderExtractionEnabled(true);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(Path.of(input)))) {
            rows = new CsvParser(settings)
                    .parseAllRecords(in, StandardCharsets.UTF_8).stream()
                            .map(row -> row.toFieldMap())
                            .toList();
        }
    }

    @Benchmark
    public double predict() {
        next = (next + 1) % rows.size();
        return scorer.predict(rows.get(next)).value();
    }
}
