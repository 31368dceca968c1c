package localsvm.engine.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.WireReader;
import localsvm.core.format.WireWriter;
import localsvm.core.model.ModelHead;
import localsvm.engine.Stages;
import localsvm.engine.rows.Shards;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * A model parked on the driver's own disk, where a Spark Connect server keeps the models that it may evict. The executors
 * cannot reach that disk, so the regions pass through the driver. Only the process that wrote a copy reads it.
 */
public final class DriverCopy {
    private static final String HEAD = "head.bin";
    private static final String STAGE = "stage.bin";

    private DriverCopy() {}

    /** About how many bytes the copy takes. */
    public static long size(FittedModel model) {
        ModelHead head = model.head();
        long bytesPerRow = head.settings().keepsRows()
                ? (long) head.plan().features().schema().width() * Float.BYTES
                : 0;
        return head.regions().stream()
                .mapToLong(region -> region.machineBytes() + region.distinctRows() * bytesPerRow)
                .sum();
    }

    public static void write(SparkSession spark, ModelStore.Loaded stage, Path folder) throws IOException {
        FittedModel model = stage.model();
        Files.createDirectories(folder);
        Files.write(folder.resolve(HEAD), HeadCodec.encode(model.head()));
        Files.write(
                folder.resolve(STAGE),
                new WireWriter().text(stage.uid()).texts(stage.params()).toBytes());
        JavaRDD<StoredRegion> regions = model.regions(spark);
        for (int shard = 0; shard < regions.getNumPartitions(); shard++) {
            int partition = shard;
            List<StoredRegion> run = Stages.named(
                    spark, "copy regions to the driver", () -> Transport.collectPartition(regions, partition));
            Files.write(
                    shardFile(folder, shard),
                    new WireWriter()
                            .list(
                                    run,
                                    (out, region) -> out.bytes(region.machine).bytes(region.rows))
                            .toBytes());
        }
    }

    public static ModelStore.Loaded read(SparkSession spark, Path folder) throws IOException {
        ModelHead head = HeadCodec.decode(Files.readAllBytes(folder.resolve(HEAD)));
        List<List<StoredRegion>> runs = new ArrayList<>();
        AtomicInteger next = new AtomicInteger();
        while (next.get() < head.regions().size()) {
            runs.add(WireReader.read(
                    Files.readAllBytes(shardFile(folder, runs.size())),
                    shard -> shard.list(in -> new StoredRegion(next.getAndIncrement(), in.bytes(), in.bytes()))));
        }
        FittedModel model = FittedModel.of(
                spark,
                head,
                new KeptRegions.OnDriver(runs),
                Shards.ofSizes(runs.stream().mapToInt(List::size).toArray()));
        return WireReader.read(
                Files.readAllBytes(folder.resolve(STAGE)), in -> new ModelStore.Loaded(model, in.text(), in.texts()));
    }

    private static Path shardFile(Path folder, int shard) {
        return folder.resolve("shard-" + shard + ".bin");
    }
}
