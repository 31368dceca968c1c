package localsvm.transport;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.Writable;
import org.apache.spark.SerializableWritable;
import org.jspecify.annotations.Nullable;

/** Holds a live value inside a wrapper that Spark registers, and turns it into bytes only when Spark has to move it. */
public final class Box implements Writable {
    private @Nullable Object value;

    static SerializableWritable<Box> of(Object value) {
        Box box = new Box();
        box.value = value;
        return new SerializableWritable<>(box);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T value() {
        return (T) Objects.requireNonNull(value);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        byte[] packed = Transport.pack(value());
        out.writeInt(packed.length);
        out.write(packed);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        byte[] packed = new byte[in.readInt()];
        in.readFully(packed);
        value = Transport.open(packed);
    }
}
