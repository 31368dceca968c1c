package localsvm.engine.fit;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.format.PlanCodec;
import localsvm.core.format.StoredFile;
import localsvm.core.format.WireReader;
import localsvm.core.format.WireWriter;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.StoredRegion;
import localsvm.output.HadoopFolder;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A folder of finished regions. The plan is a function of the data and the settings, so a resumed job makes it anew. */
final class Checkpoint implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String DATA = "data.txt";
    private static final String SETTINGS = "settings.txt";
    private static final String PLAN = "plan.txt";

    private final HadoopFolder folder;

    private Checkpoint(HadoopFolder folder) {
        this.folder = folder;
    }

    /** Opens or starts the checkpoint that the settings ask for, and refuses one of other data or settings. */
    static @Nullable Checkpoint open(SparkSession spark, Settings settings, Survey survey) {
        if (!settings.has(Catalog.CHECKPOINT)) {
            return null;
        }
        Checkpoint checkpoint = new Checkpoint(HadoopFolder.at(spark, settings.get(Catalog.CHECKPOINT)));
        String own = settings.without(Catalog.CHECKPOINT).values().toString();
        checkpoint.claim(SETTINGS, own, "other settings: its " + SETTINGS + " does not hold " + own);
        checkpoint.claim(
                DATA, survey.rows() + " rows, fingerprint " + Long.toHexString(survey.fingerprint()), "other data");
        return checkpoint;
    }

    /** @param origin tells a refit's old model from any other */
    void claimPlan(Plan plan, String origin) {
        claim(
                PLAN,
                StoredFile.checksum(PlanCodec.encode(
                                plan.withSettings(plan.settings().without(Catalog.CHECKPOINT))))
                        + origin,
                "another plan or version");
    }

    private void claim(String file, String text, String otherwise) {
        byte[] content = (text + "\n").getBytes(StandardCharsets.UTF_8);
        try {
            if (folder.blockedByFile()) {
                throw new BadInputException(Message.of(
                        "The checkpoint " + folder.location() + " is a file, or inside one. Give ",
                        Catalog.CHECKPOINT.option(),
                        " a folder."));
            }
            if (folder.length(file) < 0) {
                folder.publish(file, content);
            } else if (!Arrays.equals(folder.read(file), content)) {
                throw new BadInputException(Message.of(
                        "The checkpoint at " + folder.location() + " is from " + otherwise + ". Delete it, or give ",
                        Catalog.CHECKPOINT.option(),
                        " another folder."));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The finished machine and its report, or else the result of {@code train}, kept for next time. A damaged file is solved again, and
     * so is one of another number of rows, since a region's sample depends on the executors' memory.
     */
    StoredRegion resumeOr(int id, int distinctRows, Supplier<StoredRegion> train) {
        String file = String.format(Locale.ROOT, "regions/%07d.bin", id);
        try {
            if (folder.length(file) >= 0) {
                Optional<StoredRegion> finished = parse(id, distinctRows, folder.read(file));
                if (finished.isPresent()) {
                    return finished.get();
                }
                folder.delete(file);
            }
            StoredRegion region = train.get();
            byte[] body = StoredFile.pack(List.of(region.machine, region.report));
            folder.publish(
                    file,
                    new WireWriter().bytes(body).text(StoredFile.checksum(body)).toBytes());
            return region;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<StoredRegion> parse(int id, int distinctRows, byte[] content) {
        try {
            return WireReader.read(content, in -> {
                        byte[] body = in.bytes();
                        return in.text().equals(StoredFile.checksum(body))
                                ? Optional.of(body)
                                : Optional.<byte[]>empty();
                    })
                    .map(body -> WireReader.read(body, in -> in.list(WireReader::bytes)))
                    .filter(parts -> parts.size() == 2
                            && RegionReport.decode(parts.get(1)).summary().distinctRows() == distinctRows)
                    .map(parts -> new StoredRegion(id, parts.get(0), StoredRegion.NONE, parts.get(1), true));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }
}
