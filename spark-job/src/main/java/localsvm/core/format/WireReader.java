package localsvm.core.format;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Stats;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WireWriter} wrote. No length is believed beyond the bytes that are there. */
public final class WireReader {
    private final ByteBuffer buffer;

    private WireReader(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    /** Reads one whole record. */
    public static <T> T read(byte[] bytes, Function<WireReader, T> parse) {
        WireReader in = new WireReader(bytes);
        try {
            T value = parse.apply(in);
            require(!in.buffer.hasRemaining());
            return value;
        } catch (BufferUnderflowException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | ArithmeticException e) {
            throw new BadInputException(
                    "The model is altered: a record does not follow its format. Restore it from a copy, or train it again.",
                    e);
        }
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("malformed record");
        }
    }

    private int length(int itemBytes) {
        int length = buffer.getInt();
        require(length >= 0 && (long) length * itemBytes <= buffer.remaining());
        return length;
    }

    private ByteBuffer take(int itemBytes) {
        int bytes = length(itemBytes) * itemBytes;
        ByteBuffer taken = buffer.slice(buffer.position(), bytes);
        buffer.position(buffer.position() + bytes);
        return taken;
    }

    /** Whether the record goes on, as it does where a later format adds to it. */
    boolean hasMore() {
        return buffer.hasRemaining();
    }

    public boolean flag() {
        return tag() != 0;
    }

    public int tag() {
        return buffer.get();
    }

    public int integer() {
        return buffer.getInt();
    }

    public long whole() {
        return buffer.getLong();
    }

    public double number() {
        return buffer.getDouble();
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    public byte[] bytes() {
        byte[] values = new byte[length(1)];
        buffer.get(values);
        return values;
    }

    public int[] integers() {
        ByteBuffer taken = take(Integer.BYTES);
        int[] values = new int[taken.remaining() / Integer.BYTES];
        taken.asIntBuffer().get(values);
        return values;
    }

    public long[] wholes() {
        ByteBuffer taken = take(Long.BYTES);
        long[] values = new long[taken.remaining() / Long.BYTES];
        taken.asLongBuffer().get(values);
        return values;
    }

    public float[] floats() {
        ByteBuffer taken = take(Float.BYTES);
        float[] values = new float[taken.remaining() / Float.BYTES];
        taken.asFloatBuffer().get(values);
        return values;
    }

    public double[] coordinates() {
        return Stats.widened(floats());
    }

    public double[] numbers() {
        ByteBuffer taken = take(Double.BYTES);
        double[] values = new double[taken.remaining() / Double.BYTES];
        taken.asDoubleBuffer().get(values);
        return values;
    }

    public <T> List<T> list(Function<WireReader, T> parse) {
        List<T> items = new ArrayList<>();
        for (int left = length(1); left > 0; left--) {
            items.add(parse.apply(this));
        }
        return items;
    }

    public <T> @Nullable T optional(Function<WireReader, T> parse) {
        return flag() ? parse.apply(this) : null;
    }

    public Map<String, String> texts() {
        Map<String, String> entries = new TreeMap<>();
        list(in -> Map.entry(in.text(), in.text())).forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return entries;
    }
}
