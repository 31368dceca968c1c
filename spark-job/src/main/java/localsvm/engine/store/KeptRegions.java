package localsvm.engine.store;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.engine.rows.Shards;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** Where a model's regions are kept: one partition per shard, in order. */
public sealed interface KeptRegions {
    /** Regions of up to this many bytes in all are kept on the driver, where they need no executor and no file. */
    long MAX_DRIVER_BYTES = 64 << 20;

    JavaRDD<StoredRegion> rdd(SparkSession spark);

    /** On the driver, by shard. */
    record OnDriver(List<List<StoredRegion>> shards) implements KeptRegions {
        /** From all the regions, in order. */
        public static OnDriver of(List<StoredRegion> regions, Shards shards) {
            return new OnDriver(IntStream.range(0, shards.numPartitions())
                    .mapToObj(shard -> Arrays.stream(shards.regions(shard))
                            .mapToObj(regions::get)
                            .toList())
                    .toList());
        }

        static OnDriver ofMachines(List<byte[]> machines, Shards shards) {
            return of(
                    IntStream.range(0, machines.size())
                            .mapToObj(id -> new StoredRegion(id, machines.get(id), StoredRegion.NONE))
                            .toList(),
                    shards);
        }

        @Override
        public JavaRDD<StoredRegion> rdd(SparkSession spark) {
            return Transport.spread(spark, shards, shards.size()).flatMap(List::iterator);
        }
    }

    /** On the executors, or in Spark's checkpoint folder. */
    record OnExecutors(JavaRDD<StoredRegion> regions) implements KeptRegions {
        @Override
        public JavaRDD<StoredRegion> rdd(SparkSession spark) {
            return regions;
        }
    }
}
