package localsvm.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import localsvm.SavedModels;
import localsvm.SavedModels.Fixture;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Space;
import localsvm.core.features.Metric;
import localsvm.core.features.TreeTrend;
import localsvm.core.features.Trend;
import localsvm.core.model.Plan;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/** Whatever bytes they get, the readers give a value or a clear error. The codecs are fed past the checksums. */
@StatisticsReport(StatisticsReportMode.OFF)
class DamagedBytesTest {
    private record Codec(Fixture fixture, byte[] bytes, Function<byte[], Object> decode, Optional<Trend> trees) {
        Codec(Fixture fixture, byte[] bytes, Function<byte[], Object> decode) {
            this(fixture, bytes, decode, treesOf(decode.apply(bytes)));
        }
    }

    private final List<byte[]> manifests = new ArrayList<>();
    private final List<Codec> codecs = new ArrayList<>();

    DamagedBytesTest() throws IOException {
        for (Fixture fixture : SavedModels.all()) {
            StoredModel model = StoredModel.of(fixture);
            manifests.add(model.read(Manifest.path(0)));
            codecs.addAll(codecs(fixture, model));
        }
    }

    private static List<Codec> codecs(Fixture fixture, StoredModel model) throws IOException {
        Manifest manifest = Manifest.read(model);
        byte[] head = manifest.head().read(model);
        // A cut head fails at the plan's length, so the plan is also damaged on its own.
        byte[] plan = Arrays.copyOfRange(
                head, Integer.BYTES, Integer.BYTES + ByteBuffer.wrap(head).getInt());
        Space space = model.head().plan().space();
        Manifest.Shard shard = manifest.shards().get(0);
        byte[] machine = shard.machines().records(model).get(0);
        List<Codec> codecs = new ArrayList<>(List.of(
                new Codec(fixture, head, HeadCodec::decode),
                new Codec(fixture, plan, PlanCodec::decode),
                new Codec(fixture, machine, bytes -> RegionCodec.machine(bytes, space))));
        if (shard.rows() != null) {
            codecs.add(new Codec(fixture, shard.rows().records(model).get(0), RegionCodec::rows));
        }
        if (manifest.head().path().endsWith(Xz.SUFFIX)) {
            codecs.add(new Codec(fixture, model.read(manifest.head().path()), Xz::unpack));
        }
        return codecs;
    }

    private static void readManifest(byte[] bytes) throws IOException {
        Manifest.read(new StoredModel(Map.of(Manifest.path(0), bytes)));
    }

    @Property(tries = 300, seed = "1")
    void aCutOffManifestIsCalledCutOff(@ForAll Random random) {
        for (byte[] manifest : manifests) {
            byte[] cut = Arrays.copyOf(manifest, random.nextInt(manifest.length - 1));

            assertThatThrownBy(() -> readManifest(cut))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("is cut off");
        }
    }

    @Property(tries = 1_000, seed = "2")
    void anAlteredManifestIsRefused(@ForAll Random random) {
        for (byte[] manifest : manifests) {
            byte[] altered = manifest.clone();
            int at = random.nextInt(manifest.length - 1);
            altered[at] = (byte) (altered[at] ^ (1 + random.nextInt(255)));

            assertThatThrownBy(() -> readManifest(altered)).isInstanceOf(BadInputException.class);
        }
    }

    @Property(tries = 300, seed = "3")
    void aCutOffRecordIsRefused(@ForAll Random random) {
        for (Codec codec : codecs) {
            byte[] cut = Arrays.copyOf(codec.bytes(), random.nextInt(codec.bytes().length));
            Throwable failure = catchThrowable(() -> codec.decode().apply(cut));
            assertThat(failure).as("%s", codec.fixture()).isInstanceOf(BadInputException.class);
            Statistics.collect(aroseInTheReaderOfTrees(failure));
        }
        assertThatDamageReachesTheReaderOfTrees();
    }

    @Property(tries = 1_000, seed = "4")
    void anAlteredRecordIsReadOrRefused(@ForAll Random random) {
        int[] values = {0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 28, random.nextInt()};
        for (Codec codec : codecs) {
            byte[] altered = codec.bytes().clone();
            ByteBuffer.wrap(altered).putInt(random.nextInt(altered.length - 3), values[random.nextInt(values.length)]);
            try {
                Optional<Trend> read = treesOf(codec.decode().apply(altered));
                Statistics.collect(read.isPresent() && !read.equals(codec.trees()));
            } catch (BadInputException refusal) {
                Statistics.collect(aroseInTheReaderOfTrees(refusal));
            }
        }
        assertThatDamageReachesTheReaderOfTrees();
    }

    private static Optional<Trend> treesOf(Object decoded) {
        Metric metric = decoded instanceof Plan plan ? plan.features().metric() : null;
        return Optional.ofNullable(metric).map(Metric::trend).filter(TreeTrend.class::isInstance);
    }

    private static boolean aroseInTheReaderOfTrees(Throwable failure) {
        return failure.getCause() != null
                ? aroseInTheReaderOfTrees(failure.getCause())
                : Arrays.stream(failure.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("readTree"));
    }

    /** jqwik checks this once, after the last try. */
    private static void assertThatDamageReachesTheReaderOfTrees() {
        Statistics.coverage(reached -> reached.check(true).count(count -> count >= 20));
    }
}
