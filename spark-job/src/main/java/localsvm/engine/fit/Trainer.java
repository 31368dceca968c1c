package localsvm.engine.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import localsvm.core.data.Background;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.StoredFile;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.Classification;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.Task;
import localsvm.core.profile.Histograms;
import localsvm.core.profile.TrainingProfile;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.ClassWeights;
import localsvm.core.settings.Settings;
import localsvm.core.settings.SettingsCheck;
import localsvm.core.simd.Simd;
import localsvm.core.tuning.GlobalFit;
import localsvm.core.tuning.NearCopies;
import localsvm.core.tuning.OpposedRules;
import localsvm.core.tuning.Planner;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Fits a model, or refits one under its old plan. */
public final class Trainer {
    private final SparkSession spark;
    private final Examples examples;
    private final Progress progress;
    private final List<String> warnings = new ArrayList<>();

    public Trainer(Examples examples, Progress progress) {
        this.spark = examples.spark();
        this.examples = examples;
        this.progress = new Progress() {
            @Override
            public void step(String message) {
                progress.step(message);
            }

            @Override
            public void warn(Message message) {
                warnings.add(message.toString());
                progress.warn(message);
            }
        };
    }

    public FittedModel fit(Settings asked, TaskType type) {
        Settings given = type == TaskType.REGRESSION ? asked.withImpliedLoss() : asked;
        SettingsCheck.check(given, type).forEach(progress::warn);
        Rates.refuseExposedClasses(type, examples);
        if (type == TaskType.CLASSIFICATION) {
            BreezeMinimizer.preload();
        }
        try (TrainingRows data = TrainingRows.forFit(examples, type, given.get(Catalog.SEED))) {
            Survey survey = data.survey();
            warnIfSlow(survey);
            FitWarnings.ofColumns(examples, data.schema()).forEach(progress::warn);
            Settings settings = Rates.withLoss(given, type, examples, survey, progress);
            Task task = settings.loss().type().logLink()
                    ? Rates.task(settings, examples, survey, progress)
                    : Task.of(
                            type,
                            Math.max(
                                    survey.classes(), examples.declaredClasses().size()));
            double[] classWeights =
                    task instanceof Classification ? classWeights(settings, task.classes(), survey) : new double[0];
            Capacity.refuseUnfit(spark, settings, data.schema().width(), survey.distinctRows());
            Checkpoint checkpoint = Checkpoint.open(spark, settings, survey);
            Rows sample = withoutUnweightedClasses(survey.sample(), classWeights);

            announce("Planning on a sample of %,d of %,d rows", survey.sample().size(), survey.rows());
            Planner.Planned planned;
            Histograms counts;
            try (Background<Histograms> counting = Background.start(
                    () -> Profiling.count(ModelHead.inputColumns(examples.columns(), data.schema()), data))) {
                planned = firstPlan(settings, task, classWeights, sample, data);
                counts = counting.join();
            }
            Refinement.Counted counted = Refinement.run(spark, planned, data.blocks(), survey);
            Plan plan = counted.plan();
            OpposedRules.warnings(plan, sample, examples.columns()).forEach(progress::warn);
            if (checkpoint != null) {
                checkpoint.claimPlan(plan, "");
            }

            int maxRows =
                    Capacity.maxRegionRows(spark, plan.settings(), data.schema().width(), survey.distinctRows());
            ForkJoinTask<TrainingProfile> profile = ForkJoinTask.adapt(() -> Profiling.ofColumns(plan, counts, data))
                    .fork();
            ForkJoinTask<Optional<Message>> nearCopies =
                    ForkJoinTask.adapt(() -> NearCopies.warning(plan, sample)).fork();
            announce("Tuning and solving %,d regions", plan.regions().count());
            try (SolvedRegions solved =
                    SolvedRegions.train(data, counted, planned.forValidation(), maxRows, checkpoint)) {
                nearCopies.join().ifPresent(progress::warn);
                LabelledScores heldOut = solved.heldOut(RegionReport::validation);
                GroupWarnings.dominantGroup(plan.holdout(), data.inProportion()).ifPresent(progress::warn);
                GroupWarnings.fewGroups(plan, heldOut, solved).ifPresent(progress::warn);
                ModelHead head = new Heads(plan, solved, data)
                        .ofFit(examples, sample, heldOut, profile.join(), List.copyOf(warnings));
                return TotalFactor.restored(finish(solved, head, heldOut, data), data);
            }
        }
    }

    /**
     * Solves the global machine and every region again under the old model's plan.
     *
     * @param checkpointDir the old model's own checkpoint belongs to its own data, so a refit names a new one or none
     */
    public FittedModel refit(FittedModel old, @Nullable String checkpointDir) {
        ModelHead head = old.head();
        Settings settings = checkpointDir == null
                ? head.settings().without(Catalog.CHECKPOINT)
                : head.settings().with(Catalog.CHECKPOINT, checkpointDir);
        try (TrainingRows data = TrainingRows.forRefit(examples, head.plan(), settings.get(Catalog.SEED))) {
            Survey survey = data.survey();
            warnIfSlow(survey);
            survey.refuseNewClass(head.classNames());
            if (head.plan().task() instanceof Means) {
                Rates.refuseLabels(settings, examples, survey.totals());
            }
            Checkpoint checkpoint = Checkpoint.open(spark, settings, survey);
            // Format 1 has no place for the largest weight.
            double largestWeight = head.plan().formatVersion() > 1 ? survey.maxWeight() : 1;
            Plan plan =
                    withGlobalSolvedAgain(head.plan().withSettings(settings).withLargestWeight(largestWeight), data);
            if (checkpoint != null) {
                checkpoint.claimPlan(plan, " from " + StoredFile.checksum(HeadCodec.encode(head)));
            }

            announce("Solving %,d regions on %,d rows", plan.regions().count(), survey.rows());
            Refinement.Counted counted = Refinement.count(spark, plan, data.blocks());
            try (SolvedRegions solved = SolvedRegions.refit(data, counted, old, checkpoint)) {
                LabelledScores heldOut = solved.heldOut(RegionReport::validation);
                FittedModel model = finish(solved, new Heads(plan, solved, data).ofRefit(head, heldOut), heldOut, data);
                List<String> found = RefitWarnings.of(head, plan, model, heldOut, data);
                found.forEach(progress::warn);
                TrainingProfile profile = model.head().profile();
                return profile == null
                        ? model
                        : model.withHead(model.head()
                                .withProfile(profile.withFit(profile.score(), profile.calibration(), found)));
            }
        }
    }

    /** These say nothing of the model, so it does not keep them. */
    private void warnIfSlow(Survey survey) {
        int kept = warnings.size();
        survey.slowReasons()
                .forEach(reason -> progress.warn("Training runs on the slower scalar path, since " + reason + "."));
        Simd.slowReason()
                .filter(reason -> !survey.slowReasons().contains(reason))
                .ifPresent(reason -> progress.warn("The driver runs on the slower scalar path, since " + reason + "."));
        warnings.subList(kept, warnings.size()).clear();
    }

    private double[] classWeights(Settings settings, int classes, Survey survey) {
        if (classes > TaskType.MAX_CLASSES) {
            throw new BadInputException("The label has " + classes + " classes, and the limit is "
                    + TaskType.MAX_CLASSES + ". Merge the rare ones.");
        }
        SettingsCheck.checkThresholds(settings, classes);
        double[] totals = survey.classTotals(classes);
        double[] weights = ClassWeights.of(settings, ModelHead.classNames(examples.columns(), classes), totals);
        if (IntStream.range(0, classes).filter(k -> totals[k] * weights[k] > 0).count() < 2) {
            throw new BadInputException((survey.rows() == 1
                            ? "The data has only one row, and so one class"
                            : "The label has only one class with any weight")
                    + ". A classifier needs rows of at least two.");
        }
        return weights;
    }

    private static Rows withoutUnweightedClasses(Rows sample, double[] classWeights) {
        return Arrays.stream(classWeights).allMatch(weight -> weight > 0)
                ? sample
                : sample.filter(i -> classWeights[(int) sample.label[i]] > 0);
    }

    /** The plan, with as many regions as the sample affords. */
    private static Planner.Planned firstPlan(
            Settings settings, Task task, double[] classWeights, Rows sample, TrainingRows data) {
        double distinct = data.survey().distinctRows()
                * sample.size()
                / data.survey().sample().size();
        return Planner.plan(
                settings,
                task,
                classWeights,
                new Planner.Data(
                        data.schema(),
                        data.order(),
                        sample,
                        data.survey().rows(),
                        distinct,
                        data.holdout(),
                        data.survey().maxWeight(),
                        scaler -> data.forGlobalMachine(scaler, classWeights, settings.get(Catalog.SEED))));
    }

    private static Plan withGlobalSolvedAgain(Plan plan, TrainingRows data) {
        return plan.solvedGlobal()
                .map(global -> {
                    data.refuseOneFold();
                    try (GlobalRows rows = data.forGlobalMachine(
                            plan.features().scaler(),
                            plan.classWeights(),
                            global.planned().folds().seed())) {
                        return GlobalFit.refit(plan, global, rows);
                    }
                })
                .orElse(plan);
    }

    private FittedModel finish(SolvedRegions solved, ModelHead head, LabelledScores heldOut, TrainingRows data) {
        if (solved.resumed() > 0) {
            announce(
                    "Resumed %,d of %,d regions from the checkpoint",
                    solved.resumed(), head.regions().size());
        }
        FitWarnings.of(head).forEach(progress::warn);
        return Profiling.withFinalScores(
                solved.toModel(head.withPlan(head.plan().afterSolving())), heldOut, data);
    }

    private void announce(String format, long... counts) {
        progress.step(
                String.format(Locale.ROOT, format, Arrays.stream(counts).boxed().toArray()));
    }
}
