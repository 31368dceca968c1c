package localsvm.core.format;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import localsvm.core.data.Stats;
import org.jspecify.annotations.Nullable;

/** Builds a record of big-endian values. An array or a text is its length, then its items. */
public final class WireWriter {
    private ByteBuffer buffer;

    public WireWriter() {
        this(256);
    }

    /** For a large record, which is spared the copies of a growing buffer. */
    WireWriter(long expectedBytes) {
        buffer = ByteBuffer.allocate(Math.toIntExact(expectedBytes));
    }

    private ByteBuffer room(long bytes) {
        if (buffer.remaining() < bytes) {
            int capacity = Math.toIntExact(
                    Math.max(buffer.position() + bytes, Math.min(2L * buffer.capacity(), Integer.MAX_VALUE - 8)));
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }

    /** The next {@code bytes} of the record, for a bulk write. */
    private ByteBuffer claim(int items, int itemBytes) {
        integer(items);
        ByteBuffer claimed = room((long) items * itemBytes).slice();
        buffer.position(buffer.position() + items * itemBytes);
        return claimed;
    }

    public WireWriter flag(boolean value) {
        return tag(value ? 1 : 0);
    }

    /** One byte, which says what follows. */
    public WireWriter tag(int value) {
        room(1).put((byte) value);
        return this;
    }

    public WireWriter integer(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public WireWriter whole(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public WireWriter number(double value) {
        room(Double.BYTES).putDouble(value);
        return this;
    }

    public WireWriter text(String value) {
        return bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    public WireWriter bytes(byte[] values) {
        integer(values.length).room(values.length).put(values);
        return this;
    }

    public WireWriter integers(int[] values) {
        claim(values.length, Integer.BYTES).asIntBuffer().put(values);
        return this;
    }

    public WireWriter wholes(long[] values) {
        claim(values.length, Long.BYTES).asLongBuffer().put(values);
        return this;
    }

    public WireWriter floats(float[] values) {
        claim(values.length, Float.BYTES).asFloatBuffer().put(values);
        return this;
    }

    /** Coordinates, which are floats held in doubles. */
    public WireWriter coordinates(double[] values) {
        return floats(Stats.narrowed(values));
    }

    public WireWriter numbers(double[] values) {
        claim(values.length, Double.BYTES).asDoubleBuffer().put(values);
        return this;
    }

    public <T> WireWriter list(List<T> items, BiConsumer<WireWriter, T> write) {
        integer(items.size());
        items.forEach(item -> write.accept(this, item));
        return this;
    }

    public <T> WireWriter optional(@Nullable T item, BiConsumer<WireWriter, T> write) {
        flag(item != null);
        if (item != null) {
            write.accept(this, item);
        }
        return this;
    }

    public WireWriter texts(Map<String, String> entries) {
        return list(
                List.copyOf(new TreeMap<>(entries).entrySet()),
                (out, entry) -> out.text(entry.getKey()).text(entry.getValue()));
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }
}
