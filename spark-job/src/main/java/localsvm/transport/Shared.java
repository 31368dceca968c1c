package localsvm.transport;

import java.io.Serializable;
import org.apache.spark.SerializableWritable;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/** A broadcast value. */
public final class Shared<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Broadcast<SerializableWritable<Box>> broadcast;

    private Shared(Broadcast<SerializableWritable<Box>> broadcast) {
        this.broadcast = broadcast;
    }

    public static <T> Shared<T> of(SparkSession spark, T value) {
        return new Shared<>(Transport.context(spark).broadcast(Box.of(value)));
    }

    public T value() {
        return broadcast.value().value().value();
    }

    /** Frees the executors' copies. They fetch it again if they need it. */
    public void unpersist() {
        broadcast.unpersist(false);
    }

    public void destroy() {
        broadcast.destroy();
    }
}
