package localsvm.transport;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterators;
import java.util.function.BinaryOperator;
import java.util.stream.StreamSupport;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.io.output.ByteArrayOutputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.SparkSession;

/** Brings serializable values to the driver, and sends them out, as bytes. */
public final class Transport {
    /** Partial results are merged on the executors until the driver gets at most about this many. */
    private static final int FAN_IN = 8;

    /** Combines two partial results. */
    public interface Merge<T> extends BinaryOperator<T>, Serializable {}

    private Transport() {}

    public static JavaSparkContext context(SparkSession spark) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }

    public static byte[] pack(Object value) {
        // The JDK's stream would copy a large value again each time that it doubled.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SerializationUtils.serialize((Serializable) value, bytes);
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T open(byte[] packed) {
        try (ObjectInputStream in =
                new ClassLoaderObjectInputStream(Transport.class.getClassLoader(), new ByteArrayInputStream(packed))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("The driver and the executors run different builds of localsvm.", e);
        }
    }

    public static <T> List<T> collect(JavaRDD<T> values) {
        return Transport.<T>joined(byPartition(values).collect());
    }

    public static <T> List<T> collectPartition(JavaRDD<T> values, int partition) {
        return Transport.<T>joined(byPartition(values).collectPartitions(new int[] {partition})[0]);
    }

    public static <T> List<T> take(JavaRDD<T> values, int count) {
        return values.map(Transport::pack).take(count).stream()
                .map(Transport::<T>open)
                .toList();
    }

    private static <T> JavaRDD<byte[]> byPartition(JavaRDD<T> values) {
        return values.mapPartitions(partition -> {
            List<T> all = new ArrayList<>();
            partition.forEachRemaining(all::add);
            return List.of(pack(all)).iterator();
        });
    }

    private static <T> List<T> joined(List<byte[]> partitions) {
        return partitions.stream()
                .flatMap(packed -> Transport.<List<T>>open(packed).stream())
                .toList();
    }

    /** Merges large results, which sent as they are would add up past spark.driver.maxResultSize. There must be one. */
    public static <T> T reduce(JavaRDD<T> parts, Merge<T> merge) {
        int depth = (int) Math.ceil(Math.log(parts.getNumPartitions()) / Math.log(FAN_IN));
        JavaRDD<T> merged = parts.mapPartitions(partition ->
                StreamSupport.stream(Spliterators.spliteratorUnknownSize(partition, 0), false).reduce(merge).stream()
                        .iterator());
        if (depth > 1) {
            return open(merged.map(Transport::pack)
                    .treeReduce((left, right) -> pack(merge.apply(open(left), open(right))), depth));
        }
        return collect(merged).stream().reduce(merge).orElseThrow();
    }

    /** Adds each partition's values to a total of its own, and merges the totals. */
    public static <T, A> A aggregate(JavaRDD<T> values, A empty, VoidFunction2<A, T> add, Merge<A> merge) {
        byte[] packed = pack(empty);
        return values.getNumPartitions() == 0
                ? empty
                : reduce(
                        values.mapPartitions(partition -> {
                            A total = open(packed);
                            while (partition.hasNext()) {
                                add.call(total, partition.next());
                            }
                            return List.of(total).iterator();
                        }),
                        merge);
    }

    /** The numbers from 0 up to a count, in runs. */
    public static JavaRDD<Integer> indices(SparkSession spark, int count, int partitions) {
        return spark.sparkContext()
                .range(0, count, 1, Math.max(1, partitions))
                .toJavaRDD()
                .map(index -> ((Long) index).intValue());
    }

    /** The items of a list that fits a broadcast, in runs. */
    public static <T> JavaRDD<T> spread(SparkSession spark, List<T> items, int partitions) {
        Shared<List<T>> shared = Shared.of(spark, new ArrayList<>(items));
        return indices(spark, items.size(), partitions)
                .map(index -> shared.value().get(index));
    }
}
