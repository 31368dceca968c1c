package localsvm.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import localsvm.SavedModels;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Space;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Whatever bytes they get, the readers give a value or a clear error. The codecs are fed past the checksums. */
class DamagedBytesTest {
    private record OneFile(byte[] content) implements ModelFiles {
        @Override
        public String location() {
            return "memory";
        }

        @Override
        public List<String> list(String folder) {
            return List.of("part-00000");
        }

        @Override
        public long length(String file) {
            return content.length;
        }

        @Override
        public byte[] read(String file) {
            return content;
        }
    }

    private record Codec(byte[] bytes, Consumer<byte[]> decode) {}

    private final byte[] manifest;
    private final List<Codec> codecs;

    DamagedBytesTest() throws IOException {
        Map<String, byte[]> files = SavedModels.files("regression");
        manifest = Objects.requireNonNull(files.get(Manifest.path(0)));
        Manifest listed = Manifest.read(new OneFile(manifest));
        byte[] head = Objects.requireNonNull(files.get(listed.head().path()));
        Space space = HeadCodec.decode(head).plan().space();
        Manifest.Shard shard = listed.shards().get(0);
        codecs = List.of(
                new Codec(head, HeadCodec::decode),
                new Codec(firstRecord(files, shard.machines()), bytes -> RegionCodec.machine(bytes, space)),
                new Codec(firstRecord(files, Objects.requireNonNull(shard.rows())), RegionCodec::rows));
    }

    private static byte[] firstRecord(Map<String, byte[]> files, StoredFile file) throws IOException {
        return file.records(new OneFile(Objects.requireNonNull(files.get(file.path()))))
                .get(0);
    }

    @Property(tries = 300, seed = "1")
    void aCutOffManifestIsCalledCutOff(@ForAll Random random) {
        byte[] cut = Arrays.copyOf(manifest, random.nextInt(manifest.length - 1));

        assertThatThrownBy(() -> Manifest.read(new OneFile(cut)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("is cut off");
    }

    @Property(tries = 2_000, seed = "2")
    void anAlteredManifestIsRefused(@ForAll Random random) {
        byte[] altered = manifest.clone();
        int at = random.nextInt(manifest.length - 1);
        altered[at] = (byte) (altered[at] ^ (1 + random.nextInt(255)));

        assertThatThrownBy(() -> Manifest.read(new OneFile(altered))).isInstanceOf(BadInputException.class);
    }

    @Property(tries = 300, seed = "3")
    void aCutOffRecordIsRefused(@ForAll Random random) {
        for (Codec codec : codecs) {
            byte[] cut = Arrays.copyOf(codec.bytes(), random.nextInt(codec.bytes().length));
            assertThatThrownBy(() -> codec.decode().accept(cut)).isInstanceOf(BadInputException.class);
        }
    }

    @Property(tries = 3_000, seed = "4")
    void anAlteredRecordIsReadOrRefused(@ForAll Random random) {
        int[] values = {0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 28, random.nextInt()};
        for (Codec codec : codecs) {
            byte[] altered = codec.bytes().clone();
            ByteBuffer.wrap(altered).putInt(random.nextInt(altered.length - 3), values[random.nextInt(values.length)]);
            Throwable failure = catchThrowable(() -> codec.decode().accept(altered));
            if (failure != null) {
                assertThat(failure).isInstanceOf(BadInputException.class);
            }
        }
    }
}
