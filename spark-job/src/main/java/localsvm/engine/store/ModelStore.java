package localsvm.engine.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.Manifest;
import localsvm.core.format.StoredFile;
import localsvm.core.model.ModelHead;
import localsvm.core.settings.Catalog;
import localsvm.engine.Serialized;
import localsvm.engine.Stages;
import localsvm.engine.rows.Shards;
import localsvm.output.HadoopFolder;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * Saves and loads models. The executors write and read the regions. A save writes all its files first and commits with one
 * rename, so a crash leaves the old model or the new one, whole.
 */
public final class ModelStore {
    /** A loaded model, with what Spark ML saved beside it. */
    public record Loaded(FittedModel model, String uid, Map<String, String> params) {}

    private ModelStore() {}

    /** Refuses, before any long work, a path that {@link #save} would refuse. */
    public static void checkFree(SparkSession spark, String path, boolean overwrite) {
        HadoopFolder target = HadoopFolder.at(spark, path);
        try {
            if (target.blockedByFile()) {
                throw new BadInputException(
                        path + " is a file, or inside one, and a model is a folder. Give another path.");
            }
            if (target.exists() && !overwrite) {
                throw new BadInputException(
                        path + " exists already. Give --overwrite, or write().overwrite(), to replace it.");
            }
            // A slip such as "--model . --overwrite" must not delete someone's work.
            Optional<String> foreign = target.list("").stream()
                    .filter(name -> !replaceable(name) && !name.startsWith("."))
                    .findFirst();
            if (foreign.isPresent() && Manifest.generation(target) < 0) {
                throw new BadInputException(path + " holds '" + foreign.get()
                        + "' and no saved model, so it is never replaced. Give another path.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What an earlier save, ours or a pipeline's, leaves in the folder. */
    private static boolean replaceable(String name) {
        return name.equals(Manifest.FOLDER) || name.equals("stages") || name.matches("data-[0-9a-f]{16}");
    }

    public static void save(
            SparkSession spark,
            FittedModel model,
            String path,
            boolean overwrite,
            String uid,
            Map<String, String> params)
            throws IOException {
        checkFree(spark, path, overwrite);
        HadoopFolder target = HadoopFolder.at(spark, path);
        Loaded saved = new Loaded(model, uid, params);
        if (target.exists()) {
            addGeneration(spark, saved, target);
        } else {
            target.create(folder -> addGeneration(spark, saved, folder));
        }
    }

    /** Writes the model beside any older one. Its manifest commits it, and then the older one is removed. */
    private static void addGeneration(SparkSession spark, Loaded saved, HadoopFolder folder) throws IOException {
        FittedModel model = saved.model();
        String data = String.format(Locale.ROOT, "data-%016x", UUID.randomUUID().getLeastSignificantBits());
        String manifestPath = Manifest.path(Manifest.generation(folder) + 1);
        boolean committed = false;
        try {
            StoredFile head = folder.write(data + "/head.bin", HeadCodec.encode(model.head()));
            Manifest manifest = new Manifest(
                    model.head().plan().formatVersion(),
                    model.head().task(),
                    saved.uid(),
                    saved.params(),
                    head,
                    writeShards(spark, model, folder, data));
            for (StoredFile file : manifest.files()) {
                if (folder.length(file.path()) != file.bytes()) {
                    throw new BadInputException("The driver cannot see what the executors wrote to " + folder.location()
                            + ". Save to a file system that they all share.");
                }
            }
            folder.publish(manifestPath, manifest.encode(spark.version(), System.currentTimeMillis()));

            committed = true;
        } finally {
            if (!committed && folder.length(manifestPath) < 0) {
                folder.delete(data);
            }
        }
        removeOlder(folder, data, manifestPath);
    }

    private static List<Manifest.Shard> writeShards(
            SparkSession spark, FittedModel model, HadoopFolder folder, String data) {
        boolean keepsRows = model.head().settings().get(Catalog.KEEP_ROWS);
        return Stages.named(
                        spark,
                        "save the regions",
                        () -> model.regions(spark)
                                .mapPartitionsWithIndex(
                                        (shard, regions) -> List.of(Serialized.of(
                                                        writeShard(folder, data, shard, regions, keepsRows)))
                                                .iterator(),
                                        true)
                                .collect())
                .stream()
                .map(Serialized::open)
                .toList();
    }

    private static Manifest.Shard writeShard(
            HadoopFolder folder, String data, int shard, Iterator<StoredRegion> regions, boolean keepsRows)
            throws IOException {
        List<StoredRegion> all = new ArrayList<>();
        regions.forEachRemaining(all::add);
        // Each attempt has its own names, so a retried or speculative task never writes over another.
        String suffix = String.format(
                Locale.ROOT,
                "-%05d-%d.bin",
                shard,
                TaskContext.get().attemptNumber() + 100 * TaskContext.get().stageAttemptNumber());
        StoredFile machines = folder.write(
                data + "/machines" + suffix,
                StoredFile.pack(all.stream().map(region -> region.machine).toList()));
        StoredFile rows = keepsRows
                ? folder.write(
                        data + "/rows" + suffix,
                        StoredFile.pack(all.stream().map(region -> region.rows).toList()))
                : null;
        return new Manifest.Shard(all.size(), machines, rows);
    }

    private static void removeOlder(HadoopFolder target, String data, String manifestPath) throws IOException {
        for (String name : target.list(Manifest.FOLDER)) {
            if (!manifestPath.endsWith("/" + name)) {
                target.delete(Manifest.FOLDER + "/" + name);
            }
        }
        for (String name : target.list("")) {
            if (replaceable(name) && !name.equals(data) && !name.equals(Manifest.FOLDER)) {
                target.delete(name);
            }
        }
    }

    /** Loads a model, once every one of its files has passed its checksum. */
    public static Loaded load(SparkSession spark, String path) {
        HadoopFolder folder = HadoopFolder.at(spark, path);
        try {
            Manifest manifest = Manifest.read(folder);
            ModelHead head = HeadCodec.decode(manifest.head().read(folder));
            Shards shards = Shards.ofSizes(
                    manifest.shards().stream().mapToInt(Manifest.Shard::regions).toArray());
            Function<SparkSession, JavaRDD<StoredRegion>> source =
                    session -> regions(session, folder, manifest.shards(), shards);
            List<byte[]> machines = FittedModel.small(spark, head) ? manifest.readMachines(folder) : null;
            if (machines == null) {
                Stages.named(
                        spark,
                        "check the model's files",
                        () -> source.apply(spark).count());
            }
            return new Loaded(new FittedModel(head, shards, machines, source), manifest.uid(), manifest.params());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JavaRDD<StoredRegion> regions(
            SparkSession spark, HadoopFolder folder, List<Manifest.Shard> files, Shards shards) {
        return Stages.context(spark)
                .parallelize(files.stream().map(Serialized::of).toList(), files.size())
                .mapPartitionsWithIndex(
                        (index, serialized) -> {
                            Manifest.Shard shard = serialized.next().open();
                            List<byte[]> machines = shard.machines().records(folder);
                            List<byte[]> rows = shard.rows() == null
                                    ? Collections.nCopies(machines.size(), StoredRegion.NONE)
                                    : shard.rows().records(folder);
                            return IntStream.range(0, machines.size())
                                    .mapToObj(k -> new StoredRegion(
                                            shards.first(index) + k,
                                            machines.get(k),
                                            rows.get(k),
                                            StoredRegion.NONE,
                                            false))
                                    .iterator();
                        },
                        true);
    }
}
