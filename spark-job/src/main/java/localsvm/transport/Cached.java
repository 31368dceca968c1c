package localsvm.transport;

import org.apache.spark.SerializableWritable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/** Values that the executors keep once they have computed them. Closing it frees them. */
public final class Cached<T> implements AutoCloseable {
    private final JavaRDD<SerializableWritable<Box>> boxes;
    private final JavaRDD<T> values;

    private Cached(JavaRDD<T> source, String name, StorageLevel level) {
        boxes = source.map(Box::of).setName(name).persist(level);
        values = boxes.map(box -> box.value().<T>value());
    }

    public static <T> Cached<T> inMemory(JavaRDD<T> source, String name) {
        return new Cached<>(source, name, StorageLevel.MEMORY_AND_DISK());
    }

    /** On the executors' disks, where a shuffle service can serve them, and in Spark's checkpoint folder if one is set. */
    public static <T> Cached<T> lasting(JavaRDD<T> source, String name) {
        Cached<T> cached = new Cached<>(source, name, StorageLevel.DISK_ONLY());
        if (source.context().getCheckpointDir().isDefined()) {
            cached.boxes.checkpoint();
        }
        return cached;
    }

    public JavaRDD<T> values() {
        return values;
    }

    /** After a first job: lets the executors go, if the checkpoint folder has it all. */
    public void releaseIfCheckpointed() {
        if (boxes.isCheckpointed()) {
            close();
        }
    }

    @Override
    public void close() {
        boxes.unpersist(false);
    }
}
