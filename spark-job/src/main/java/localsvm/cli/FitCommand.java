package localsvm.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.BadInputException;
import localsvm.core.format.Manifest;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.TestMetrics;
import localsvm.core.robustness.BoundNotes;
import localsvm.core.robustness.Certificate;
import localsvm.core.settings.Catalog;
import localsvm.engine.WarmUp;
import localsvm.engine.fit.BreezeMinimizer;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.ModelStore;
import localsvm.input.Table;
import localsvm.output.Destination;
import localsvm.output.HadoopFolder;
import org.apache.spark.ml.util.Identifiable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What train and refit share: read, fit, save, test, and report. */
abstract class FitCommand extends SparkCommand {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The training rows: a file, folder, glob or table:NAME.")
    String input = "";

    @Option(names = "--model", required = true, paramLabel = "FOLDER", description = "Where to save the model.")
    String model = "";

    @Option(names = "--test", paramLabel = "DATA", description = "Labelled rows to report the error on.")
    @Nullable
    String test;

    @Mixin
    DataFlags data = new DataFlags();

    /** The training table and its encoding, and how to fit it. */
    record Work(Table table, ColumnEncoding encoding, Function<Trainer, FittedModel> fit) {}

    abstract Work prepare(Job job);

    abstract Optional<String> checkpoint();

    @Override
    final void prepareJvm() {
        WarmUp.ofWholeFit();
        // The launcher sets this for the one run whose classes it archives, and that archive also serves later
        // classifiers.
        if (Boolean.getBoolean("localsvm.listingClasses")) {
            BreezeMinimizer.preload();
        }
    }

    @Override
    final Result run(Job job) throws IOException {
        ModelStore.checkFree(job.spark(), model, overwrite);
        if (checkpoint().isPresent()) {
            checkCheckpoint(job, HadoopFolder.at(job.spark(), checkpoint().get()));
        }
        long started = System.nanoTime();
        Work work = prepare(job);
        Examples testRows = test == null ? null : job.labelled(test, data, work.encoding());
        Examples rows = job.labelled(input, work.table(), work.encoding());
        double read = secondsSince(started);

        long fitStarted = System.nanoTime();
        FittedModel fitted = work.fit().apply(new Trainer(rows, job.progress()));
        double fit = secondsSince(fitStarted);
        ModelStore.save(job.spark(), fitted, model, overwrite, Identifiable.randomUID("localSvm"), Map.of());

        long testStarted = System.nanoTime();
        TestMetrics metrics = testRows == null ? null : Scoring.evaluate(fitted, testRows);
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put("read", read);
        seconds.put("fit", fit);
        seconds.put("test", metrics == null ? 0 : secondsSince(testStarted));
        seconds.put("total", secondsSince(started));
        return summary(fitted.head(), metrics, seconds);
    }

    private void checkCheckpoint(Job job, HadoopFolder folder) throws IOException {
        HadoopFolder target = HadoopFolder.at(job.spark(), model);
        // The save would find a folder that holds something, and no model to replace.
        if (folder.within(target) && Manifest.generation(target) < 0) {
            throw new BadInputException(
                    "--checkpoint is inside --model, a folder that holds the model alone. Give one outside it.");
        }
        Destination.checkFolder(job.spark(), folder);
    }

    private Result summary(ModelHead head, @Nullable TestMetrics metrics, Map<String, Double> seconds) {
        Result result = new Result()
                .put("task", head.task().key())
                .put("loss", head.settings().get(Catalog.LOSS))
                .put("rows", head.rows())
                .put("regions", head.regions().size())
                .put(
                        "unconvergedRegions",
                        head.regions().stream()
                                .filter(region -> !region.converged())
                                .count())
                .put("seconds", seconds)
                .put("simd", head.simd());
        result.line(
                "Trained a %s on %,d rows in %,d %s: %.1f s on the %s path. Saved to %s",
                head.task().key(),
                head.rows(),
                head.regions().size(),
                head.regions().size() == 1 ? "region" : "regions",
                seconds.get("fit"),
                head.simd() ? "vector" : "scalar",
                model);
        if (head.plan().task() instanceof Means) {
            result.line(
                    "It predicts a mean, under the %s loss.", head.settings().get(Catalog.LOSS));
        }
        result.validation(head.validation());
        result.put("test", metrics == null ? null : result.metrics(metrics));
        head.settings()
                .find(Catalog.MAX_SHIFT)
                .ifPresent(shift -> result.put(
                        "budget",
                        Map.of(
                                "maxShift",
                                shift,
                                "rowWeight",
                                head.plan().addedRowWeight(),
                                "validationLossIncrease",
                                BoundNotes.budgetCost(head))));
        return result.bounds(Certificate.of(head, Certificate.DEFAULT_CONTAMINATION, FlagNames.INSTANCE));
    }

    private static double secondsSince(long nanos) {
        return Math.round((System.nanoTime() - nanos) / 1e6) / 1e3;
    }
}
