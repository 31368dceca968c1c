package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.format.RegionCodec;
import localsvm.core.format.Xz;
import localsvm.core.model.ModelHead;
import localsvm.core.profile.Novelty;
import localsvm.core.settings.Catalog;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.ModelStore;
import localsvm.engine.store.StoredRegion;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompactTest extends CommandSuite {
    private static final double PLANTED_CELL = 1.23456789;
    private static final double PLANTED_LABEL = 7.654321098;

    private static List<String> spellings(double value) {
        return Stream.of(
                        ByteBuffer.allocate(Double.BYTES).putDouble(value).array(),
                        ByteBuffer.allocate(Float.BYTES).putFloat((float) value).array(),
                        Double.toString(value).getBytes(StandardCharsets.UTF_8))
                .map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1))
                .toList();
    }

    /** Unpacked, since a search of compressed bytes would find nothing. */
    private String bytes(String model) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve(model))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] stored = Files.readAllBytes(file);
                byte[] content = file.toString().endsWith(Xz.SUFFIX) ? Xz.unpack(stored) : stored;
                all.append(new String(content, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    private long size(String model) {
        return FileUtils.sizeOfDirectory(folder.resolve(model).toFile());
    }

    /** Each row's coordinates as the full model stores them. */
    private List<String> storedRows() {
        List<String> rows = new ArrayList<>();
        for (StoredRegion region :
                ModelStore.load(spark(), path("full")).model().regions(spark()).collect()) {
            Rows stored = RegionCodec.rows(region.rows);
            IntStream.range(0, stored.size()).forEach(i -> rows.add(Arrays.toString(Stats.narrowed(stored.row(i)))));
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --landmarks 64"})
    void itHoldsNoRowLabelOrId(String design) throws IOException {
        write(
                "t.csv",
                csv(
                        "key,x,y,colour,label",
                        3_000,
                        i -> "secret-" + i + "," + (i == 5 ? PLANTED_CELL : x(i)) + "," + y(i) + "," + colour(i) + ","
                                + (i == 5 ? PLANTED_LABEL : surface(i))));
        write(
                "test.csv",
                csv(
                        "x,y,colour,label",
                        1_000,
                        i -> x(5_000 + i) + "," + y(5_000 + i) + "," + colour(i) + "," + surface(5_000 + i)));
        String train = "train --input @t.csv --test @test.csv --id key --interval 0.9 --json" + QUICK + design;
        JsonNode full = run(train + " --model @full").json();
        JsonNode compact = run(train + " --model @compact --compact").json();
        assertThat(compact.at("/test/rmse").asDouble())
                .isLessThan(1.03 * full.at("/test/rmse").asDouble());
        assertThat(compact.at("/test/coverage").asDouble())
                .isGreaterThan(0.87)
                .isCloseTo(full.at("/test/coverage").asDouble(), within(0.02));

        assertThat(bytes("full")).contains("secret-5", spellings(PLANTED_LABEL).get(0));
        assertThat(bytes("compact"))
                .contains("colour")
                .doesNotContain("secret-")
                .doesNotContain(spellings(PLANTED_CELL))
                .doesNotContain(spellings(PLANTED_LABEL));
        assertThat(size("compact")).isLessThan(size("full") / 8);
        FittedModel model = ModelStore.load(spark(), path("compact")).model();
        Space space = model.head().plan().space();
        Set<String> rows = new HashSet<>(storedRows());
        for (StoredRegion region : model.regions(spark()).collect()) {
            float[] points = RegionCodec.machine(region.machine, space).vectors();
            assertThat(IntStream.range(0, points.length / space.width())
                            .mapToObj(k -> Arrays.toString(
                                    Arrays.copyOfRange(points, k * space.width(), (k + 1) * space.width()))))
                    .isNotEmpty()
                    .noneMatch(rows::contains);
        }

        refused("outliers --model @compact --output @o.csv", "needs the training rows", "--compact");
        assertThat(run("refit --from @compact --input @t.csv --test @test.csv --model @again --json")
                        .json()
                        .at("/test/rmse")
                        .asDouble())
                .isCloseTo(compact.at("/test/rmse").asDouble(), within(1e-3));
        assertThat(bytes("again")).doesNotContain("secret-");
    }

    @Test
    void itsProfileHoldsNoRowOfCategoriesAndNoTimestamp() throws IOException {
        Random random = new Random(1);
        List<String> levels = Stream.generate(() ->
                        random.ints(12, 0, 6).mapToObj(level -> "v" + level).collect(Collectors.joining(",")))
                .limit(2_000)
                .toList();
        long[] seconds = random.longs(levels.size(), 0, 100_000_000).toArray();
        write(
                "t.csv",
                csv(
                        "a,b,c,d,e,f,g,h,i,j,k,l,when,label",
                        levels.size(),
                        i -> levels.get(i) + "," + LocalDateTime.ofEpochSecond(seconds[i], 0, ZoneOffset.UTC) + ","
                                + x(i)));
        run("train --input @t.csv --model @compact --compact --checkpoint @our-folder" + QUICK);

        ModelHead head = ModelStore.load(spark(), path("compact")).model().head();
        Novelty novelty = head.requireProfile("this").novelty();
        int width = head.plan().features().schema().width();
        int numeric = novelty.scaler().space().numeric();
        List<String> centres = new ArrayList<>();
        for (int at = 0; at < novelty.centres().length; at += width) {
            String[] cells = new String[width - numeric];
            for (int j = numeric; j < width; j++) {
                int feature = novelty.scaler().source()[j];
                cells[feature] = head.plan()
                        .features()
                        .schema()
                        .features()
                        .get(feature)
                        .categories()
                        .get((int) novelty.centres()[at + j]);
            }
            centres.add(String.join(",", cells));
        }
        assertThat(centres).hasSizeGreaterThan(50).noneMatch(levels::contains);
        assertThat(Stream.of(head.requireProfile("this").background()).map(row -> Math.round(row[12] * 86_400)))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(Arrays.stream(seconds).boxed().toList());
        assertThat(bytes("compact")).doesNotContain("our-folder");
        assertThat(head.settings().get(Catalog.KEEP_ROWS)).isFalse();
    }

    @Test
    void fewRowsGetWarnings() throws IOException {
        write("t.csv", csv("x,y,label", 200, i -> x(i) + "," + y(i) + "," + surface(i)));
        write("few.csv", csv("x,y,label", 20, i -> x(i) + "," + y(i) + "," + surface(i)));

        assertThat(run("train --input @t.csv --model @compact --compact --interval 0.8 --tau 0.9" + QUICK)
                        .err())
                .contains("--tau does nothing unless --loss is pinball or expectile")
                .doesNotContain("give whole rows away");
        assertThat(run("refit --from @compact --input @few.csv --model @again").err())
                .contains("give whole rows away", "calibrated on 200 rows");
    }

    /** With under 100 distinct rows there are no validation rows, so the folds alone size the intervals. */
    @ParameterizedTest
    @CsvSource({"2400, 0.02", "240, 0.3"})
    void aTariffOfFewDistinctRowsKeepsItsCoverage(int rows, double largestError) throws IOException {
        double[] prices = new Random(5).doubles(48).toArray();
        write(
                "t.csv",
                csv(
                        "age,zone,class,label",
                        rows,
                        i -> i % 4 + ",z" + i / 4 % 4 + ",c" + i / 16 % 3 + "," + prices[i % 48]));

        JsonNode summary = run("train --input @t.csv --test @t.csv --model @compact --compact --interval 0.9 --json")
                .json();

        assertThat(summary.at("/test/coverage").asDouble()).isGreaterThan(0.85);
        assertThat(summary.at("/test/rmse").asDouble()).isLessThan(largestError);
    }
}
