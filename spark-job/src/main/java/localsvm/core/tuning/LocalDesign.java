package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import localsvm.core.data.Rows;
import localsvm.core.features.Metric;
import localsvm.core.global.GlobalLevel;
import localsvm.core.loss.Loss;
import localsvm.core.metric.GlobalMetric;
import localsvm.core.model.Fences;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.region.Regionalizer;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/**
 * Chooses, on held-out rows of the sample, what the local machines are to be: small and exact under a learned metric, or
 * large and on landmarks. It also finds the tuning that they share, and how much of the global score is their offset.
 */
final class LocalDesign {
    private static final int MIN_ROWS = 400;

    /** A larger exact region has rows enough to tune alone. */
    private static final int LARGEST_SHARING = 2_000;

    private static final int EFFECT_ROWS = 5_000;
    private static final int FEW_LANDMARKS = 64;

    /** Small machines that cut the global machine's loss by this share leave no doubt. */
    private static final double SHARP_GAIN = 0.2;

    /** A metric that held-out rows did not confirm must gain this share in the pilots, whose rows flatter it. */
    private static final double DOUBTFUL_METRIC_GAIN = 0.1;

    /** Landmarks that gain less than this have found nothing. */
    private static final double FAINT_GAIN = 0.0005;

    /** Many rows can show a smaller gain than this, but it does not repay a wider certificate. */
    private static final double GAIN_WORTH_A_CERTIFICATE = 0.003;

    /** On a {@link Lopsided} table the dearer, exact machines must gain beyond chance. */
    private static final double LOPSIDED_STANDARD_ERRORS = 2;

    private static final double MIN_FENCE_GAIN = 0.002;

    private static final double MAX_ALLOWANCE = 0.1;

    private final Plan plain;
    private final Settings settings;
    private final Rows sample;
    private final double distinctRows;
    private final Repeats repeats;
    private final Pilots pilots;

    /** The standard errors that are taken off a gain of exact machines. */
    private final double chance;

    /**
     * @param plain has the scaling and any global machine
     * @param sample as its features map it
     */
    LocalDesign(Plan plain, Rows sample, double distinctRows, Repeats repeats) {
        this.repeats = repeats;
        this.plain = plain;
        this.sample = sample;
        this.distinctRows = distinctRows;
        settings = plain.settings();
        chance = Lopsided.of(plain, sample) ? LOPSIDED_STANDARD_ERRORS : 0;
        pilots = new Pilots(plain, sample, distinctRows, repeats);
    }

    Plan choose() {
        if (!settings.searchesFreely() || sample.size() < MIN_ROWS) {
            return withLearnedMetric();
        }
        boolean sized = settings.has(Catalog.REGION_SIZE) || settings.has(Catalog.REGIONS);
        if (settings.landmarks() > 0) {
            Plan start = withUnlearnedMetric();
            int size = sized ? pilots.givenSize() : Pilots.LARGE_REGION;
            Pilots.Begun begun = pilots.begin(start, pilots.area(start, size), size, settings.landmarks());
            return pilots.large(begun.pilot(), pilots.rescale(begun)).settled().get();
        }
        if (sized || settings.has(Catalog.LANDMARKS) || plain.features().global() == null) {
            Plan learned = withLearnedMetric();
            return pilots.givenSize() > LARGEST_SHARING || sample.size() <= pilots.givenSize()
                    ? learned
                    : pilots.small(learned, pilots.area(learned, Pilots.LARGE_REGION))
                            .settled()
                            .get();
        }
        Plan start = withUnlearnedMetric();
        Rows area = pilots.area(start, Pilots.LARGE_REGION);
        return orOneMachine(smallOrLarge(start, area), start, area).settled().get();
    }

    /** The same, with fences if some labels lie far out and the held-out rows gain when those are ignored. */
    LocalDesign fenced() {
        Loss loss = plain.objective().loss();

        boolean findsMiddle =
                plain.classes() == 0 && Double.isFinite(loss.lipschitz()) && loss.upper(0) == -loss.lower(0);
        boolean piloted = plain.features().global() != null
                && settings.searchesFreely()
                && sample.size() >= MIN_ROWS
                && pilots.givenSize() <= LARGEST_SHARING;
        Fences fences = findsMiddle && piloted ? Fences.of(sample.label).orElse(null) : null;
        if (fences == null) {
            return this;
        }
        Plan start = withUnlearnedMetric();
        Rows area = pilots.area(start, Pilots.LARGE_REGION);
        return pilots.small(start.withFences(fences), area).gainOver(pilots.small(start, area)) > MIN_FENCE_GAIN
                ? new LocalDesign(plain.withFences(fences), sample, distinctRows, repeats)
                : this;
    }

    /** A classifier's few rows fit in one exact machine, whose product kernel may do better than the additive one that it replaces. */
    private LocalOption orOneMachine(LocalOption best, Plan start, Rows area) {
        boolean free = !settings.monotone() && !settings.has(Catalog.KERNEL) && settings.learnsGlobalMetric();
        if (!free || plain.classes() == 0 || !pilots.fitOneMachine()) {
            return best;
        }
        LocalOption one = pilots.one(withShare(start, 0), area, new TermSizes(start.features(), sample).scales());
        // The other's held-out loss is flattered, since its terms and metric were chosen on these rows.
        double allowance = Math.min(MAX_ALLOWANCE, pilots.optimism() / 2);
        return one.gainOver(best, certificateDoubt()) > -allowance ? one : best;
    }

    /** Exact machines give up the certificate by curvature, so they must then gain so many standard errors. */
    private double certificateDoubt() {
        return plain.leverageCap().isPresent() ? Pilots.CERTIFIED_STANDARD_ERRORS : 0;
    }

    private LocalOption smallOrLarge(Plan start, Rows area) {
        LocalOption alone = LocalOption.globalAlone(start, area);
        // With many classes landmarks are the dearer trial, so they wait for the small machines' result.
        LocalOption early =
                plain.classes() > Pilots.MAX_CLASSES_IN_PROBES ? bestSmall(withLearnedMetric(), area) : null;
        if (early != null && early.gainOver(alone) > SHARP_GAIN) {
            return early;
        }
        // The first pilot on landmarks needs no learned metric, so it runs beside the metric's descent.
        ForkJoinTask<Pilots.Begun> beside = ForkJoinTask.adapt(
                        () -> pilots.begin(start, area, Pilots.LARGE_REGION, Pilots.LANDMARKS))
                .fork();
        GlobalMetric.Outcome metric =
                early != null || pilots.tooWideForScales() ? GlobalMetric.Outcome.NONE : learnMetric();
        Pilots.Begun begun = beside.join();
        Pilot.Outcome scaled = metric.futile() && !repeats.ofPoints() ? pilots.rescale(begun) : null;
        if (scaled != null && begun.pilot().gainOverStiffest(scaled) < FAINT_GAIN) {
            return faint(begun);
        }
        LocalOption small = early != null
                ? early
                : pilots.tooWideForScales()
                        ? pilots.small(start, area)
                        : orDoubtful(
                                plainOrLearned(start, area, bestSmall(with(metric), area), alone),
                                metric.doubtful(),
                                area);
        boolean blind = chance > 0 && Lopsided.blind(plain, small.heldOut());
        if (!blind
                && small.gainOver(alone) > SHARP_GAIN
                && small.gainOver(pilots.option(begun.pilot(), begun.outcome()), chance) > SHARP_GAIN) {
            return small;
        }
        LocalOption large = pilots.large(begun.pilot(), scaled == null ? pilots.rescale(begun) : scaled);
        if (blind) {
            return large;
        }
        boolean unlearned = Objects.equals(
                small.plan().features().metric(), start.features().metric());
        return better(
                unlearned && large.gainOver(alone) > Pilots.MIN_GAIN ? rescaled(small, large, start, area) : small,
                large,
                alone,
                area);
    }

    /** Small machines may gain from going halfway to the scales that the landmarks found, which overfit less than a learned metric. */
    private LocalOption rescaled(LocalOption small, LocalOption large, Plan start, Rows area) {
        SharedTuning found = large.plan().shared();
        if (found == null || Arrays.equals(found.scales(), start.space().unitScales())) {
            return small;
        }
        LocalOption halfway = pilots.small(
                start, area, Arrays.stream(found.scales()).map(Math::sqrt).toArray());
        return halfway.gainOver(small) > 0 ? halfway : small;
    }

    /** Where neither kind of machine finds anything that the global one missed, the cheapest will do. */
    private LocalOption faint(Pilots.Begun begun) {
        Plan plan = begun.pilot().plan();
        SharedTuning tuning = begun.outcome().tuning();
        return pilots.option(begun.pilot(), begun.outcome())
                .settlingOn(plan.withSettings(plan.settings().with(Catalog.LANDMARKS, FEW_LANDMARKS))
                        .withShared(tuning.withCost(Search.MIN_COST)));
    }

    private LocalOption better(LocalOption small, LocalOption coarse, LocalOption alone, Rows area) {
        double localGain = coarse.gainOver(alone);
        LocalOption large = localGain > Pilots.MIN_GAIN / 2 && small.gainOver(coarse) < 3 * Pilots.MIN_GAIN
                ? pilots.finer(coarse, area)
                : coarse;
        if (prefers(small, large, alone)) {
            return small;
        }
        SharedTuning tuning = large.plan().shared();
        return plain.leverageCap().isPresent() && localGain < GAIN_WORTH_A_CERTIFICATE && tuning != null
                ? large.settlingOn(large.plan().withShared(tuning.withCost(Search.MIN_COST)))
                : large;
    }

    /** Whether the exact machines are worth their cost. Only they can recall a point that new data repeats. */
    private boolean prefers(LocalOption small, LocalOption large, LocalOption alone) {
        if (repeats.ofRecords()) {
            // Folds of distinct rows cannot show that, so they win a tie.
            return small.gainOver(large, certificateDoubt()) > -Pilots.MIN_GAIN;
        }
        double doubt = Math.max(chance, certificateDoubt());
        // The pilots lack the regions' own metrics, and so understate exact machines that have found something.
        double needed = doubt == 0 && small.gainOver(alone) > Pilots.MIN_GAIN ? 0 : Pilots.MIN_GAIN;
        // A point has more rows in all the data than in the sample, so any real gain will grow.
        return repeats.ofPoints()
                ? small.gainOver(large, Math.max(1, doubt)) > 0
                : small.gainOver(large, doubt) > needed;
    }

    /** On few rows, small machines may do better under the metric that is not learned. */
    private LocalOption plainOrLearned(Plan start, Rows area, LocalOption learned, LocalOption alone) {
        double optimism = pilots.optimism();
        if (optimism < Pilots.MIN_GAIN / 2 || learned.gainOver(alone) > SHARP_GAIN + optimism) {
            return learned;
        }
        LocalOption unlearned = pilots.small(start, area);
        return learned.gainOver(unlearned) > optimism ? learned : unlearned;
    }

    private LocalOption orDoubtful(LocalOption best, Optional<Metric> doubtful, Rows area) {
        return doubtful.map(metric -> bestSmall(with(metric), area))
                .filter(option -> option.gainOver(best) > DOUBTFUL_METRIC_GAIN + pilots.optimism())
                .orElse(best);
    }

    private Plan withUnlearnedMetric() {
        return settings.learnsGlobalMetric()
                ? plain.withFeatures(plain.features().withMetric(GlobalMetric.unlearned(plain.space(), sample)))
                : plain;
    }

    private Plan withLearnedMetric() {
        return with(learnMetric());
    }

    /** A monotone column reaches the prediction only through the offset, which must then stay whole. */
    private GlobalMetric.Offsets offsetsInProbes() {
        if (plain.features().global() == null || plain.classes() > Pilots.MAX_CLASSES_IN_PROBES) {
            return GlobalMetric.Offsets.NONE;
        }
        return settings.monotone() ? GlobalMetric.Offsets.WHOLE : GlobalMetric.Offsets.LEARNED_SHARE;
    }

    private GlobalMetric.Outcome learnMetric() {
        if (!settings.learnsGlobalMetric()) {
            return GlobalMetric.Outcome.NONE;
        }
        TermSizes terms =
                plain.features().global() == null ? null : new TermSizes(plain.features(), sample.head(EFFECT_ROWS));
        GlobalMetric.Options options = new GlobalMetric.Options(
                plain.task(),
                plain.holdout(),
                terms == null ? plain.space().unitScales() : terms.scales(),
                terms == null || offsetsInProbes() == GlobalMetric.Offsets.NONE ? List.of() : terms.largest(),
                settings.regionalizer() == Regionalizer.TREE
                        ? 0
                        : plain.features().axes(),
                offsetsInProbes(),
                settings.get(Catalog.EFFORT),
                settings.get(Catalog.SEED));
        return GlobalMetric.learn(plain.space(), plain.holdout().withGroupsInTurn(sample), options);
    }

    private Plan with(GlobalMetric.Outcome learned) {
        return learned.metric().map(this::with).orElse(plain);
    }

    private Plan with(Metric metric) {
        return withShare(
                plain.withFeatures(plain.features().withMetric(metric)),
                offsetsInProbes() == GlobalMetric.Offsets.NONE ? 1 : metric.offsetShare());
    }

    /** A global machine that then gives neither an offset nor a coordinate is dropped. */
    private static Plan withShare(Plan plan, double share) {
        GlobalLevel global = plan.features().global();
        return global == null
                ? plan
                : plan.withFeatures(plan.features()
                        .withGlobal(share == 0 && global.coordinates().isEmpty() ? null : global.withShare(share)));
    }

    /** Under the learned metric. With many classes the probes cannot weigh the offsets, so it tries without them too. */
    private LocalOption bestSmall(Plan learned, Rows area) {
        LocalOption option = pilots.small(learned, area);
        if (plain.classes() <= Pilots.MAX_CLASSES_IN_PROBES) {
            return option;
        }
        LocalOption without = pilots.small(withShare(learned, 0), area);
        return option.gainOver(without) > 0 ? option : without;
    }
}
