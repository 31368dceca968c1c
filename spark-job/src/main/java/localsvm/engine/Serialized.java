package localsvm.engine;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationUtils;

/**
 * A value in transit between tasks, as bytes. Kryo, which a cluster may be set to use, cannot build records, and a shuffle
 * that only passes a value on need not open it.
 */
public final class Serialized<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;

    private Serialized(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The value must be serializable. */
    public static <T> Serialized<T> of(T value) {
        return new Serialized<>(SerializationUtils.serialize((Serializable) value));
    }

    @SuppressWarnings("unchecked")
    public T open() {
        try (ObjectInputStream in =
                new ClassLoaderObjectInputStream(Serialized.class.getClassLoader(), new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("The driver and the executors run different builds of localsvm.", e);
        }
    }
}
