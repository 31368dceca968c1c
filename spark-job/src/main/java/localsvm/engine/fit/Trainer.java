package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Task;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.StoredFile;
import localsvm.core.metric.Importances;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.ClassWeights;
import localsvm.core.settings.Settings;
import localsvm.core.settings.SettingsCheck;
import localsvm.core.tuning.CalibrationFit;
import localsvm.core.tuning.HeldOut;
import localsvm.core.tuning.Planner;
import localsvm.engine.Lazy;
import localsvm.engine.Progress;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.Shards;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.StoredRegion;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Fits a model, or refits one under its old plan. */
public final class Trainer {
    /** Calibration reads at most this many held-out scores. */
    private static final int HELD_OUT_SCORES = 500_000;

    private static final int IMPORTANCE_ROWS = 2_000;

    private final SparkSession spark;
    private final Examples examples;
    private final Progress progress;

    public Trainer(Examples examples, Progress progress) {
        this.spark = examples.spark();
        this.examples = examples;
        this.progress = progress;
    }

    public FittedModel fit(Settings settings, Task task) {
        SettingsCheck.check(settings, task).forEach(progress::warn);
        JavaRDD<Row> rows = Stages.named(spark, "read the training rows", examples::rows);
        FeatureSchema schema = Stages.named(spark, "find the width of the features", () -> examples.schema(rows));
        return withBlocks(rows, schema.width(), settings, raw -> {
            Survey survey = survey(raw, schema.width(), Survey.sampleLimit(schema.width(), task), task);
            double[] classWeights = task == Task.CLASSIFICATION ? classWeights(settings, survey) : new double[0];
            int maxRows = maxRegionRows(settings, schema.width(), survey);
            Checkpoint checkpoint = Checkpoint.open(spark, settings, survey);

            progress.step(String.format(
                    Locale.ROOT,
                    "Planning on a sample of %,d of %,d rows",
                    survey.sample().size(),
                    survey.rows()));
            Rows sample = weighted(survey.sample(), classWeights);
            Plan sketch = sketch(settings, schema, classWeights, sample, survey);
            Refinement.Counted counted = Refinement.run(spark, sketch, raw, survey);
            Plan plan = counted.plan();
            if (checkpoint != null) {
                checkpoint.claimPlan(plan, "");
            }

            progress.step(String.format(
                    Locale.ROOT,
                    "Tuning and solving %,d regions",
                    plan.regions().count()));
            Shards shards = Shards.pack(
                    Arrays.stream(counted.rows()).map(n -> Math.min(n, maxRows)).toArray(),
                    schema.width(),
                    spark.sparkContext().defaultParallelism());
            RegionJob job = new RegionJob(counted.broadcast(), maxRows, heldOutHash(plan, sample), checkpoint);
            JavaRDD<StoredRegion> regions = route(raw, survey, counted, shards)
                    .mapPartitionsWithIndex(
                            (shard, blocks) -> {
                                RoutedRows routedRows = new RoutedRows(blocks);
                                return Lazy.map(
                                        Arrays.stream(shards.regions(shard)).iterator(),
                                        id -> job.train(id, routedRows));
                            },
                            true);
            return finish(
                    "tune and solve the regions",
                    regions,
                    shards,
                    counted,
                    reports -> new ModelHead(
                            plan,
                            CalibrationFit.of(
                                    plan,
                                    HeldOut.compose(reports.stream()
                                            .map(RegionReport::heldOut)
                                            .toList())),
                            reports.stream().map(RegionReport::summary).toList(),
                            importances(plan, sample, reports),
                            examples.columns(),
                            survey.rows(),
                            survey.labelRange(),
                            provenance("train", survey)));
        });
    }

    /**
     * Solves every region again under the old model's plan.
     *
     * @param checkpointDir the old model's own checkpoint belongs to its own data, so a refit names a new one or none
     */
    public FittedModel refit(FittedModel old, @Nullable String checkpointDir) {
        ModelHead head = old.head();
        Settings settings = checkpointDir == null
                ? head.settings().without(Catalog.CHECKPOINT)
                : head.settings().with(Catalog.CHECKPOINT, checkpointDir);
        Plan plan = head.plan().withSettings(settings);
        int width = plan.features().schema().width();
        return withBlocks(Stages.named(spark, "read the training rows", examples::rows), width, settings, raw -> {
            Survey survey = survey(raw, width, 0, head.task());
            refuseNewClass(survey, plan);
            Checkpoint checkpoint = Checkpoint.open(spark, settings, survey);
            if (checkpoint != null) {
                checkpoint.claimPlan(plan, " from " + StoredFile.checksum(HeadCodec.encode(head)));
            }
            progress.step(String.format(
                    Locale.ROOT,
                    "Solving %,d regions on %,d rows",
                    plan.regions().count(),
                    survey.rows()));
            Refinement.Counted counted = Refinement.count(spark, plan, raw);
            RegionJob job = new RegionJob(
                    counted.broadcast(),
                    new Capacity(spark, width, plan.regions().count()).maxRows(),
                    -1,
                    checkpoint);
            Map<Integer, Integer> samples = head.regions().stream()
                    .filter(RegionSummary::sampled)
                    .collect(Collectors.toMap(RegionSummary::id, RegionSummary::distinctRows));
            JavaRDD<StoredRegion> regions = old.regions(spark)
                    .zipPartitions(route(raw, survey, counted, old.shards()), (stored, blocks) -> {
                        RoutedRows routedRows = new RoutedRows(blocks);
                        return Lazy.map(stored, region -> job.refit(region, routedRows, samples.get(region.id)));
                    });
            return finish(
                    "solve the regions under the old plan",
                    regions,
                    old.shards(),
                    counted,
                    reports -> new ModelHead(
                            plan,
                            head.calibration(),
                            reports.stream().map(RegionReport::summary).toList(),
                            head.importances(),
                            head.columns(),
                            survey.rows(),
                            survey.labelRange(),
                            provenance("refit", survey)));
        });
    }

    public static void refuseNewClass(Survey survey, Plan plan) {
        if (survey.classes() > plan.classes()) {
            throw new BadInputException("The data has a class that the model does not know, which has " + plan.classes()
                    + " classes. Run train on it.");
        }
    }

    private FittedModel withBlocks(
            JavaRDD<Row> rows, int width, Settings settings, Function<JavaRDD<Rows>, FittedModel> work) {
        JavaRDD<Rows> raw = Stages.named(
                        spark, "read the training rows", () -> Blocks.of(rows, width, settings.get(Catalog.SEED)))
                .setName(Stages.PREFIX + "training rows")
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            return work.apply(raw);
        } finally {
            raw.unpersist(false);
        }
    }

    private Survey survey(JavaRDD<Rows> raw, int width, int sampleLimit, Task task) {
        return Stages.named(
                spark, "survey and sample the rows", () -> Survey.of(examples, raw, width, sampleLimit, task));
    }

    private double[] classWeights(Settings settings, Survey survey) {
        int classes = Math.max(survey.classes(), examples.declaredClasses());
        if (classes > Task.MAX_CLASSES) {
            throw new BadInputException("The label has " + classes + " classes, and the limit is " + Task.MAX_CLASSES
                    + ". Merge the rare ones.");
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

    /** The plan as far as the sample affords it. */
    private static Plan sketch(
            Settings settings, FeatureSchema schema, double[] classWeights, Rows sample, Survey survey) {
        Settings first = settings.find(Catalog.REGIONS)
                .map(wanted ->
                        settings.with(Catalog.REGIONS, Refinement.step(wanted, sample.size(), !survey.complete())))
                .orElse(settings);
        double distinct =
                survey.distinctRows() * sample.size() / survey.sample().size();
        return Planner.plan(first, schema, classWeights, sample, distinct).withSettings(settings);
    }

    /** The sample without the classes that have no weight. */
    private static Rows weighted(Rows sample, double[] classWeights) {
        return Arrays.stream(classWeights).allMatch(weight -> weight > 0)
                ? sample
                : sample.filter(i -> classWeights[(int) sample.label[i]] > 0);
    }

    /** Refuses regions that would not fit a task, before any long work. */
    private int maxRegionRows(Settings settings, int width, Survey survey) {
        double distinct = survey.distinctRows();
        int regions = settings.find(Catalog.REGIONS).orElseGet(() -> Planner.regionsFor(settings, distinct));
        if (regions > distinct) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "--regions is %,d, but the data has only %,.0f distinct rows. Ask for fewer.",
                    regions,
                    distinct));
        }
        double planned = Math.min(distinct, distinct / regions * (1 + settings.get(Catalog.OVERLAP)));
        Capacity capacity = new Capacity(spark, width, regions);
        capacity.refuseLarger(planned);
        return capacity.sampleAt(settings, planned);
    }

    private static long heldOutHash(Plan plan, Rows sample) {
        boolean needed = plan.classes() > 0 || plan.settings().has(Catalog.INTERVAL);
        return needed ? sample.hash[Math.min(sample.size(), HELD_OUT_SCORES / Math.max(20, plan.classes())) - 1] : -1;
    }

    private JavaPairRDD<Long, byte[]> route(
            JavaRDD<Rows> raw, Survey survey, Refinement.Counted counted, Shards shards) {
        return Stages.named(
                spark,
                "send the rows to their regions",
                () -> Routing.shuffle(
                        Routing.mapped(
                                Blocks.numbered(raw, survey.firstRows(raw.getNumPartitions())), counted.broadcast()),
                        counted.broadcast(),
                        counted.rows(),
                        shards));
    }

    private FittedModel finish(
            String stage,
            JavaRDD<StoredRegion> regions,
            Shards shards,
            Refinement.Counted counted,
            Function<List<RegionReport>, ModelHead> assemble) {
        regions.setName(Stages.PREFIX + "trained regions").persist(StorageLevel.MEMORY_AND_DISK());
        boolean needed = false;
        try {
            List<Tuple2<byte[], Boolean>> results = Stages.named(
                    spark,
                    stage,
                    () -> regions.map(region -> new Tuple2<>(region.report, region.resumed))
                            .collect());
            long resumed = results.stream().filter(Tuple2::_2).count();
            if (resumed > 0) {
                progress.step(String.format(
                        Locale.ROOT, "Resumed %,d of %,d regions from the checkpoint", resumed, results.size()));
            }
            ModelHead head = assemble.apply(results.stream()
                    .map(result -> RegionReport.decode(result._1()))
                    .toList());
            FitWarnings.of(head).forEach(progress::warn);
            FittedModel model = FittedModel.trained(spark, head, regions, shards);
            needed = model.usesExecutors();
            return model;
        } finally {
            if (needed) {
                // The driver's copy stays, since Spark needs it to rebuild a lost region.
                counted.broadcast().unpersist(false);
            } else {
                regions.unpersist(false);
                counted.broadcast().destroy();
            }
        }
    }

    private static double[] importances(Plan plan, Rows sample, List<RegionReport> reports) {
        List<double[]> scales = reports.stream()
                .map(RegionReport::scales)
                .filter(own -> own.length > 0)
                .toList();
        double[] typical = new double[plan.space().width()];
        Arrays.setAll(
                typical,
                j -> Math.exp(
                        scales.stream().mapToDouble(own -> Math.log(own[j])).sum() / scales.size()));
        return Importances.of(plan.features(), sample.head(IMPORTANCE_ROWS), typical);
    }

    private Map<String, String> provenance(String command, Survey survey) {
        return new TreeMap<>(Map.of(
                "madeBy", command,
                "localsvm",
                        Objects.requireNonNullElse(Trainer.class.getPackage().getImplementationVersion(), "unpackaged"),
                "spark", spark.version(),
                "java", Runtime.version().toString(),
                "dataFingerprint", Long.toHexString(survey.fingerprint())));
    }
}
