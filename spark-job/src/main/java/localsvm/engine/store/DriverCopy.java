package localsvm.engine.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.WireReader;
import localsvm.core.format.WireWriter;
import localsvm.core.model.ModelHead;
import localsvm.core.settings.Catalog;
import localsvm.engine.Stages;
import localsvm.engine.rows.Shards;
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
        long bytesPerRow = head.settings().get(Catalog.KEEP_ROWS)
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
            int[] one = {shard};
            List<StoredRegion> run =
                    Stages.named(spark, "copy regions to the driver", () -> regions.collectPartitions(one))[0];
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
        List<StoredRegion[]> runs = new ArrayList<>();
        List<byte[]> machines = new ArrayList<>();
        while (machines.size() < head.regions().size()) {
            runs.add(WireReader.read(
                            Files.readAllBytes(shardFile(folder, runs.size())),
                            shard -> shard.list(in -> {
                                StoredRegion region = new StoredRegion(
                                        machines.size(), in.bytes(), in.bytes(), StoredRegion.NONE, false);
                                machines.add(region.machine);
                                return region;
                            }))
                    .toArray(new StoredRegion[0]));
        }
        FittedModel model = new FittedModel(
                head,
                Shards.ofSizes(runs.stream().mapToInt(run -> run.length).toArray()),
                FittedModel.small(spark, head) ? machines : null,
                session -> Stages.context(session)
                        .parallelize(runs, runs.size())
                        .flatMap(run -> List.of(run).iterator()));
        return WireReader.read(
                Files.readAllBytes(folder.resolve(STAGE)), in -> new ModelStore.Loaded(model, in.text(), in.texts()));
    }

    private static Path shardFile(Path folder, int shard) {
        return folder.resolve("shard-" + shard + ".bin");
    }
}
