package localsvm.engine.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.Manifest;
import localsvm.core.format.StoredFile;
import localsvm.core.model.ModelHead;
import localsvm.engine.Stages;
import localsvm.engine.rows.Shards;
import localsvm.output.Destination;
import localsvm.output.HadoopFolder;
import localsvm.transport.Cached;
import localsvm.transport.Transport;
import org.apache.spark.sql.SparkSession;

/** Saves and loads models. The executors write and read the regions of a large one. */
public final class ModelStore {
    /** A loaded model, with what Spark ML saved beside it. */
    public record Loaded(FittedModel model, String uid, Map<String, String> params) {}

    private ModelStore() {}

    /** Refuses, before any long work, a path that {@link #save} would refuse. */
    public static void checkFree(SparkSession spark, String path, boolean overwrite) {
        HadoopFolder target = HadoopFolder.at(spark, path);
        checkFree(target, path, overwrite);
        Destination.checkFolder(spark, target);
    }

    private static void checkFree(HadoopFolder target, String path, boolean overwrite) {
        try {
            if (target.blockedByFile()) {
                throw new BadInputException(
                        path + " is a file, or inside one, and a model is a folder. Give another path.");
            }
            // On an object store, a first save that was killed leaves its files and no model.
            boolean unfinished =
                    target.isObjectStore() && target.list("").stream().allMatch(ModelWriter::isData);
            if (target.exists() && !overwrite && !unfinished) {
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
        return name.equals(Manifest.FOLDER) || name.equals("stages") || ModelWriter.isData(name);
    }

    public static void save(
            SparkSession spark,
            FittedModel model,
            String path,
            boolean overwrite,
            String uid,
            Map<String, String> params)
            throws IOException {
        HadoopFolder target = HadoopFolder.at(spark, path);
        int generation = target.blockedByFile() ? 0 : Manifest.generation(target) + 1;
        checkFree(target, path, overwrite);
        ModelWriter.save(spark, new Loaded(model, uid, params), target, generation);
    }

    /** Loads a model, once every one of its files has passed its checksum. It is a copy, which outlives the folder. */
    public static Loaded load(SparkSession spark, String path) {
        HadoopFolder folder = HadoopFolder.at(spark, path);
        try {
            return Manifest.reading(folder, manifest -> {
                ModelHead head = HeadCodec.decode(manifest.head().read(folder));
                Shards shards = Shards.ofSizes(manifest.shards().stream()
                        .mapToInt(Manifest.Shard::regions)
                        .toArray());
                // The length of a compressed file says too little of the memory that it needs.
                long bytes = head.settings().compact()
                        ? head.machineBytes()
                        : manifest.shards().stream()
                                .flatMap(shard -> shard.files().stream())
                                .mapToLong(StoredFile::bytes)
                                .sum();
                if (FittedModel.fitsDriver(spark, (double) bytes)) {
                    List<List<StoredRegion>> held = new ArrayList<>();
                    for (Manifest.Shard shard : manifest.shards()) {
                        held.add(read(folder, shard, shards.first(held.size())));
                    }
                    return new Loaded(
                            FittedModel.of(spark, head, new KeptRegions.OnDriver(held), shards),
                            manifest.uid(),
                            manifest.params());
                }
                return new Loaded(
                        onExecutors(spark, folder, manifest, head, shards), manifest.uid(), manifest.params());
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FittedModel onExecutors(
            SparkSession spark, HadoopFolder folder, Manifest manifest, ModelHead head, Shards shards) {
        StoredFile headFile = manifest.head();
        Cached<StoredRegion> copy = Stages.named(
                spark,
                "read the model's files",
                () -> Cached.lasting(
                        Transport.spread(spark, manifest.shards(), shards.numPartitions())
                                .mapPartitionsWithIndex(
                                        (index, shard) -> {
                                            try {
                                                return read(folder, shard.next(), shards.first(index))
                                                        .iterator();
                                            } catch (BadInputException | IOException e) {
                                                if (folder.length(headFile.path()) >= 0) {
                                                    throw e;
                                                }
                                                throw new BadInputException(
                                                        "The model at " + folder.location()
                                                                + " was overwritten or deleted after it was loaded, and an executor's copy of it is lost. Load it again.",
                                                        e);
                                            }
                                        },
                                        true),
                        Stages.PREFIX + "loaded regions"));
        boolean used = false;
        try {
            Stages.named(spark, "check the model's files", copy.values()::count);
            copy.releaseIfCheckpointed();
            FittedModel model = FittedModel.of(spark, head, new KeptRegions.OnExecutors(copy.values()), shards);
            used = model.usesExecutors();
            return model;
        } finally {
            if (!used) {
                copy.close();
            }
        }
    }

    private static List<StoredRegion> read(HadoopFolder folder, Manifest.Shard shard, int first) throws IOException {
        List<byte[]> machines = shard.machines().records(folder);
        List<byte[]> rows = shard.rows() == null
                ? Collections.nCopies(machines.size(), StoredRegion.NONE)
                : shard.rows().records(folder);
        return IntStream.range(0, machines.size())
                .mapToObj(k -> new StoredRegion(first + k, machines.get(k), rows.get(k)))
                .toList();
    }
}
