package localsvm.engine.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import localsvm.core.data.BadInputException;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.Manifest;
import localsvm.core.format.StoredFile;
import localsvm.core.format.Xz;
import localsvm.core.model.ModelHead;
import localsvm.core.settings.Settings;
import localsvm.engine.Stages;
import localsvm.output.Destination;
import localsvm.output.HadoopFolder;
import localsvm.transport.Transport;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Saves models. A save writes all its files first and commits with one new manifest, so a crash leaves the old model or
 * the new one, whole. Two writers want the same manifest's name, and only one gets it.
 */
final class ModelWriter {
    private static final Pattern DATA = Pattern.compile("data-(?:(\\d{1,9})-)?[0-9a-f]{16}");

    private final SparkSession spark;
    private final ModelStore.Loaded saved;
    private final HadoopFolder folder;
    private final int generation;
    private final String data;

    private ModelWriter(SparkSession spark, ModelStore.Loaded saved, HadoopFolder folder, int generation) {
        this.spark = spark;
        this.saved = saved;
        this.folder = folder;
        this.generation = generation;
        data = String.format(
                Locale.ROOT, "data-%d-%016x", generation, UUID.randomUUID().getLeastSignificantBits());
    }

    /** Whether a name is that of one save's files. */
    static boolean isData(String name) {
        return DATA.matcher(name).matches();
    }

    /** Saves the model as the given generation, which is one more than the folder had when it was found free. */
    static void save(SparkSession spark, ModelStore.Loaded saved, HadoopFolder target, int generation)
            throws IOException {
        if (target.exists() || target.isObjectStore()) {
            new ModelWriter(spark, saved, target, generation).write();
            return;
        }
        try {
            target.create(aside -> new ModelWriter(spark, saved, aside, 0).write());
        } catch (FileAlreadyExistsException e) {
            throw lostRace(target, e);
        }
    }

    private static BadInputException lostRace(HadoopFolder folder, @Nullable Exception cause) {
        return new BadInputException(
                "Another job saved a model to " + folder.location()
                        + " at the same time, and its model stands. Save again, or give each job a path of its own.",
                cause);
    }

    private void write() throws IOException {
        String path = Manifest.path(generation);
        try {
            folder.publishNew(path, writeFiles().encode(spark.version(), System.currentTimeMillis()));
        } catch (Exception failure) {
            boolean committed = isCommitted();
            if (!committed) {
                folder.delete(data);
            }
            if (!committed && Manifest.generation(folder) >= generation) {
                throw lostRace(folder, failure);
            }
            throw failure;
        }
        // Two later saves may have come and gone, and left this manifest's name free again.
        if (Manifest.generation(folder) > generation || !isCommitted()) {
            folder.delete(data);
            throw lostRace(folder, null);
        }
        removeOlder();
    }

    private boolean isCommitted() throws IOException {
        try {
            return new String(folder.read(Manifest.path(generation)), StandardCharsets.UTF_8).contains(data);
        } catch (FileNotFoundException e) {
            return false;
        }
    }

    private Manifest writeFiles() throws IOException {
        ModelHead head = saved.model().head();
        Manifest manifest = new Manifest(
                head.plan().formatVersion(),
                head.task(),
                saved.uid(),
                saved.params(),
                writeFile(folder, data + "/head.bin", HeadCodec.encode(head), head.settings()),
                writeShards(head.settings()));
        for (StoredFile file : manifest.files()) {
            if (folder.length(file.path()) != file.bytes()) {
                throw Destination.notShared(folder.location());
            }
        }
        return manifest;
    }

    private List<Manifest.Shard> writeShards(Settings settings) throws IOException {
        KeptRegions kept = saved.model().kept();
        if (kept instanceof KeptRegions.OnDriver held) {
            List<Manifest.Shard> shards = new ArrayList<>();
            for (List<StoredRegion> regions : held.shards()) {
                shards.add(writeShard(folder, data, shards.size(), 0, regions, settings));
            }
            return shards;
        }
        HadoopFolder target = folder;
        String files = data;
        return Stages.named(
                spark,
                "save the regions",
                () -> Transport.collect(kept.rdd(spark)
                        .mapPartitionsWithIndex(
                                (shard, regions) -> {
                                    List<StoredRegion> all = new ArrayList<>();
                                    regions.forEachRemaining(all::add);
                                    // Each attempt has its own names, so a retried or speculative task never writes
                                    // over another.
                                    int attempt = TaskContext.get().attemptNumber()
                                            + 100 * TaskContext.get().stageAttemptNumber();
                                    return List.of(writeShard(target, files, shard, attempt, all, settings))
                                            .iterator();
                                },
                                true)));
    }

    private static Manifest.Shard writeShard(
            HadoopFolder folder, String data, int shard, int attempt, List<StoredRegion> regions, Settings settings)
            throws IOException {
        String suffix = String.format(Locale.ROOT, "-%05d-%d.bin", shard, attempt);
        StoredFile machines = writeFile(
                folder,
                data + "/machines" + suffix,
                StoredFile.pack(regions.stream().map(region -> region.machine).toList()),
                settings);
        StoredFile rows = settings.keepsRows()
                ? folder.write(
                        data + "/rows" + suffix,
                        StoredFile.pack(
                                regions.stream().map(region -> region.rows).toList()))
                : null;
        return new Manifest.Shard(regions.size(), machines, rows);
    }

    private static StoredFile writeFile(HadoopFolder folder, String file, byte[] content, Settings settings)
            throws IOException {
        return settings.compact() ? folder.write(file + Xz.SUFFIX, Xz.pack(content)) : folder.write(file, content);
    }

    /** A later writer's files stay. So do a rival's on an object store, which may let two writers create one name. */
    private void removeOlder() throws IOException {
        for (String name : folder.list(Manifest.FOLDER)) {
            if (Manifest.number(name) < generation) {
                folder.delete(Manifest.FOLDER + "/" + name);
            }
        }
        int lastRemoved = folder.isObjectStore() ? generation - 1 : generation;
        for (String name : folder.list("")) {
            Matcher match = DATA.matcher(name);
            boolean older =
                    match.matches() && (match.group(1) == null || Integer.parseInt(match.group(1)) <= lastRemoved);
            if (name.equals("stages") || (older && !name.equals(data))) {
                folder.delete(name);
            }
        }
    }
}
