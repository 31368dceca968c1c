package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.global.GlobalLevel;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.loss.Loss;
import localsvm.core.metric.GlobalMetric;
import localsvm.core.model.Fences;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/**
 * Chooses, on held-out rows of the sample, what the local machines are to be: small and exact under a learned metric, or
 * large and on landmarks. It also finds the tuning that they share, and how much of the global score is their offset.
 */
final class LocalDesign {
    private static final int MIN_ROWS = 400;
    private static final int METRIC_ROWS = 1 << 16;
    private static final int LARGE_REGION = 16_000;

    /** With its borrowed rows and the most landmarks, such a region takes about 100 MB. */
    private static final int LARGEST_REGION = 24_000;

    private static final int REGION_CELLS = 1 << 20;

    /** A larger exact region has rows enough to tune alone. */
    private static final int LARGEST_SHARING = 2_000;

    private static final int LANDMARKS = 256;
    private static final int FEW_LANDMARKS = 64;
    private static final int LARGE_PILOTS = 2;
    private static final int SMALL_PILOTS = 6;

    /** The probes learn the offset's share for at most this many classes. */
    private static final int MAX_CLASSES_IN_PROBES = 8;

    /** Small machines that cut the global machine's loss by this share leave no doubt. */
    private static final double SHARP_GAIN = 0.2;

    /** A dearer option must gain this share. */
    private static final double MIN_GAIN = 0.01;

    private static final double FAINT_GAIN = 0.001;

    /** A metric flatters the rows that it was learned on by about this share, times the columns per row. */
    private static final double METRIC_OPTIMISM = 4;

    private static final double MANY_REPEATED = 0.15;

    /** Many rows can show a smaller gain than this, but it does not repay a wider certificate. */
    private static final double GAIN_WORTH_A_CERTIFICATE = 0.003;

    private static final double MIN_FENCE_GAIN = 0.002;

    /** A certificate narrows with λ, so where there is one, only a clear gain is a reason for a smaller λ. */
    private static final double CERTIFIED_STANDARD_ERRORS = 2;

    private final Plan plain;
    private final Settings settings;
    private final Rows sample;
    private final double distinctRows;
    private final Rows extended;

    /** @param plain has the scaling and any global machine */
    LocalDesign(Plan plain, Rows sample, double distinctRows) {
        this(plain, sample, distinctRows, plain.features().crossFittedInParallel(sample.head(METRIC_ROWS)));
    }

    private LocalDesign(Plan plain, Rows sample, double distinctRows, Rows extended) {
        this.plain = plain;
        this.sample = sample;
        this.distinctRows = distinctRows;
        settings = plain.settings();
        this.extended = extended;
    }

    Plan choose() {
        if (!settings.searchesFreely() || sample.size() < MIN_ROWS) {
            return withLearnedMetric();
        }
        boolean sized = settings.has(Catalog.REGION_SIZE) || settings.has(Catalog.REGIONS);
        if (settings.landmarks() > 0) {
            Plan start = withUnlearnedMetric();
            int size = sized ? givenSize() : LARGE_REGION;
            return large(begin(start, area(start, size), size, settings.landmarks()))
                    .settled()
                    .get();
        }
        if (sized || settings.has(Catalog.LANDMARKS) || plain.features().global() == null) {
            Plan learned = withLearnedMetric();
            return givenSize() > LARGEST_SHARING || sample.size() <= givenSize()
                    ? learned
                    : small(learned, area(learned, LARGE_REGION)).settled().get();
        }
        return smallOrLarge();
    }

    /** The same, with fences if some labels lie far out and the held-out rows gain when those are ignored. */
    LocalDesign fenced() {
        Loss loss = plain.objective().loss();

        boolean findsMiddle =
                plain.classes() == 0 && Double.isFinite(loss.lipschitz()) && loss.upper(0) == -loss.lower(0);
        boolean piloted = plain.features().global() != null
                && settings.searchesFreely()
                && sample.size() >= MIN_ROWS
                && givenSize() <= LARGEST_SHARING;
        Fences fences = findsMiddle && piloted ? Fences.of(sample.label).orElse(null) : null;
        if (fences == null) {
            return this;
        }
        Plan start = withUnlearnedMetric();
        Rows area = area(start, LARGE_REGION);
        return small(start.withFences(fences), area).gainOver(small(start, area)) > MIN_FENCE_GAIN
                ? new LocalDesign(plain.withFences(fences), sample, distinctRows, extended)
                : this;
    }

    private Plan smallOrLarge() {
        Plan start = withUnlearnedMetric();
        Rows area = area(start, LARGE_REGION);
        LocalOption alone = LocalOption.globalAlone(start, area);
        // With many classes landmarks are the dearer trial, so they wait for the small machines' result.
        LocalOption early = plain.classes() > MAX_CLASSES_IN_PROBES ? bestSmall(withLearnedMetric(), area) : null;
        if (early != null && early.gainOver(alone) > SHARP_GAIN) {
            return early.settled().get();
        }
        // The metric's descent takes one core, so the first pilot on landmarks runs beside it.
        ForkJoinTask<Begun> beside = ForkJoinTask.adapt(() -> begin(start, area, LARGE_REGION, LANDMARKS))
                .fork();
        GlobalMetric.Outcome metric = early != null || tooWideForScales() ? GlobalMetric.Outcome.NONE : learnMetric();
        Begun begun = beside.join();
        if (metric.futile() && !rowsRepeat() && begun.pilot().gainOverStiffest(begun.outcome()) < FAINT_GAIN) {
            return faint(begun);
        }
        LocalOption small = early != null
                ? early
                : tooWideForScales()
                        ? small(start, area)
                        : plainOrLearned(start, area, bestSmall(with(metric), area), alone);
        if (small.gainOver(alone) > SHARP_GAIN && small.gainOver(option(begun.pilot(), begun.outcome())) > SHARP_GAIN) {
            return small.settled().get();
        }
        LocalOption large = large(begun);
        boolean unlearned = Objects.equals(
                small.plan().features().metric(), start.features().metric());
        return better(
                unlearned && large.gainOver(alone) > MIN_GAIN ? rescaled(small, large, start, area) : small,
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
        LocalOption halfway =
                small(start, area, Arrays.stream(found.scales()).map(Math::sqrt).toArray());
        return halfway.gainOver(small) > 0 ? halfway : small;
    }

    /** Where neither kind of machine finds anything that the global one missed, the cheapest will do. */
    private static Plan faint(Begun begun) {
        Plan plan = begun.pilot().plan();
        SharedTuning tuning = begun.outcome().tuning();
        return plan.withSettings(plan.settings().with(Catalog.LANDMARKS, FEW_LANDMARKS))
                .withShared(new SharedTuning(tuning.gamma(), Search.MIN_COST, tuning.scales()));
    }

    private Plan better(LocalOption small, LocalOption coarse, LocalOption alone, Rows area) {
        double localGain = coarse.gainOver(alone);
        LocalOption large =
                localGain > MIN_GAIN / 2 && small.gainOver(coarse) < 3 * MIN_GAIN ? finer(coarse, area) : coarse;
        // Small machines give up the certificate by curvature, so their gain must then be beyond doubt.
        double doubt = plain.leverageCap().isPresent() ? CERTIFIED_STANDARD_ERRORS : 0;
        if (small.gainOver(large, doubt) > (rowsRepeat() ? -MIN_GAIN : MIN_GAIN)) {
            return small.settled().get();
        }
        SharedTuning tuning = large.plan().shared();
        return plain.leverageCap().isPresent() && localGain < GAIN_WORTH_A_CERTIFICATE && tuning != null
                ? large.plan().withShared(new SharedTuning(tuning.gamma(), Search.MIN_COST, tuning.scales()))
                : large.settled().get();
    }

    /**
     * Where rows repeat, new ones will too. Only an exact machine that fits closely recalls them, and folds of distinct
     * rows cannot show that, so it wins a tie.
     */
    private boolean rowsRepeat() {
        double repeated =
                Arrays.stream(sample.copies).filter(copies -> copies > 1).sum();
        return plain.holdout().independent() && repeated > MANY_REPEATED * sample.totalCopies();
    }

    /** On few rows, small machines may do better under the metric that is not learned. */
    private LocalOption plainOrLearned(Plan start, Rows area, LocalOption learned, LocalOption alone) {
        double optimism = optimism();
        if (optimism < MIN_GAIN / 2 || learned.gainOver(alone) > SHARP_GAIN + optimism) {
            return learned;
        }
        LocalOption unlearned = small(start, area);
        return learned.gainOver(unlearned) > optimism ? learned : unlearned;
    }

    private double optimism() {
        return METRIC_OPTIMISM * sample.width / sample.size();
    }

    /** No gain could then be believed, and the search for scales costs the square of the width. */
    private boolean tooWideForScales() {
        return optimism() >= 1;
    }

    private int givenSize() {
        return settings.find(Catalog.REGIONS)
                .map(regions -> (int) Math.min(Integer.MAX_VALUE, Math.ceil(distinctRows / regions)))
                .orElse(settings.get(Catalog.REGION_SIZE));
    }

    private Plan withUnlearnedMetric() {
        return settings.learnsGlobalMetric()
                ? plain.withFeatures(plain.features().withMetric(GlobalMetric.unlearned(plain.space(), extended)))
                : plain;
    }

    private Plan withLearnedMetric() {
        return with(learnMetric());
    }

    /** A monotone column reaches the prediction only through the offset, which must then stay whole. */
    private GlobalMetric.Offsets offsetsInProbes() {
        if (plain.features().global() == null || plain.classes() > MAX_CLASSES_IN_PROBES) {
            return GlobalMetric.Offsets.NONE;
        }
        return settings.monotone() ? GlobalMetric.Offsets.WHOLE : GlobalMetric.Offsets.LEARNED_SHARE;
    }

    private GlobalMetric.Outcome learnMetric() {
        if (!settings.learnsGlobalMetric()) {
            return GlobalMetric.Outcome.NONE;
        }
        GlobalMetric.Options options = new GlobalMetric.Options(
                plain.task(),
                plain.holdout(),
                settings.regionalizer() == Regionalizer.TREE
                        ? 0
                        : plain.features().axes(),
                offsetsInProbes(),
                settings.get(Catalog.EFFORT),
                settings.get(Catalog.SEED));
        return GlobalMetric.learn(plain.space(), extended, options);
    }

    private Plan with(GlobalMetric.Outcome learned) {
        return learned.metric()
                .map(metric -> withShare(
                        plain.withFeatures(plain.features().withMetric(metric)),
                        offsetsInProbes() == GlobalMetric.Offsets.NONE ? 1 : metric.offsetShare()))
                .orElse(plain);
    }

    /** A global machine that then gives neither an offset nor a coordinate is dropped. */
    private static Plan withShare(Plan plan, double share) {
        GlobalLevel global = plan.features().global();
        return global == null
                ? plan
                : plan.withFeatures(plan.features()
                        .withGlobal(share == 0 && global.coordinates().isEmpty() ? null : global.withShare(share)));
    }

    /** The raw rows of a few regions of the given size, on which all options are compared. */
    private Rows area(Plan plan, int size) {
        Rows mapped = plan.mapInParallel(sample);
        int rows = Math.min(size, LARGE_REGION);
        int wanted = Math.max(LARGE_PILOTS, Math.min(SMALL_PILOTS, LARGE_REGION / rows));
        return sample.select(spread(plan, mapped, rows, wanted, 0).stream()
                .flatMapToInt(Arrays::stream)
                .sorted()
                .distinct()
                .toArray());
    }

    /** Cuts the rows into regions of the given size, and gives a few that lie far apart in the tree. */
    private static List<int[]> spread(Plan plan, Rows mapped, int size, int wanted, double overlap) {
        Cutter cutter =
                new Cutter(plan.space(), plan.features().axes(), plan.settings().regionalizer(), overlap);
        Node root = cutter.cut(mapped, (int) Math.ceil(mapped.size() / (double) size));
        List<int[]> all = List.copyOf(
                new Regions(root, Weighting.UNIFORM).router().group(mapped).values());
        int count = Math.min(wanted, all.size());
        return IntStream.range(0, count)
                .mapToObj(k -> all.get((2 * k + 1) * all.size() / (2 * count)))
                .toList();
    }

    /** Rows that no cut separates can leave a region far larger than planned, and a pilot takes only some of those. */
    private Pilot pilot(Plan plan, Rows area, int size, int regions, double overlap) {
        Rows mapped = plan.mapInParallel(area);
        List<Rows> members = spread(plan, mapped, size, regions, overlap).stream()
                .map(positions -> mapped.select(positions).head((int) (size * (1.5 + Math.min(1, overlap)))))
                .toList();
        boolean fewRows = plan.holdout().kind() != Holdout.Kind.PERIODS
                && plan.settings().landmarks() > 0
                && mapped.size() < LARGE_REGION / 2;
        return new Pilot(
                plan.withLabelScale(Planner.labelScale(mapped)), members, fewRows ? Folds.COUNT : Search.FEW_FOLDS);
    }

    /** Under the learned metric. With many classes the probes cannot weigh the offsets, so it tries without them too. */
    private LocalOption bestSmall(Plan learned, Rows area) {
        LocalOption option = small(learned, area);
        if (plain.classes() <= MAX_CLASSES_IN_PROBES) {
            return option;
        }
        LocalOption without = small(withShare(learned, 0), area);
        return option.gainOver(without) > 0 ? option : without;
    }

    private LocalOption small(Plan plan, Rows area) {
        return small(plan, area, plan.space().unitScales());
    }

    private LocalOption small(Plan plan, Rows area, double[] scales) {
        Pilot pilot = pilot(
                plan,
                area,
                givenSize(),
                plain.classes() > MAX_CLASSES_IN_PROBES ? SMALL_PILOTS / 2 : SMALL_PILOTS,
                settings.get(Catalog.OVERLAP));
        Kernel kernel = settings.kernels().get(0);
        boolean gaussian = kernel.type() == KernelType.GAUSSIAN;
        return option(pilot, pilot.search(pilot.trial(kernel, new SharedTuning(gaussian ? 4 : 0.8, 4, scales), null)));
    }

    private LocalOption option(Pilot pilot, Pilot.Outcome best) {
        Function<Pilot.Outcome, Plan> sharing =
                outcome -> pilot.empty() ? pilot.plan() : pilot.plan().withShared(outcome.tuning());
        return new LocalOption(sharing.apply(best), pilot.heldOut(best), () -> sharing.apply(amongTies(pilot, best)));
    }

    private Pilot.Outcome amongTies(Pilot pilot, Pilot.Outcome best) {
        if (pilot.plan().settings().landmarks() > 0) {
            return pilot.stiffest(best, pilot.plan().leverageCap().isPresent() ? CERTIFIED_STANDARD_ERRORS : 1);
        }
        return rowsRepeat() ? pilot.closestFitting(best) : pilot.stiffest(best, 1);
    }

    /** A pilot on landmarks, with only its cost tuned. */
    private record Begun(Pilot pilot, Pilot.Outcome outcome) {}

    private Begun begin(Plan start, Rows area, int size, int landmarks) {
        Pilot pilot = largePilot(start, area, size, landmarks);
        Kernel kernel = pilot.plan().settings().kernels().get(0);
        return new Begun(
                pilot,
                pilot.walkCost(pilot.trial(
                        kernel, new SharedTuning(1, 0.1, start.space().unitScales()), null)));
    }

    private LocalOption large(Begun begun) {
        Pilot pilot = begun.pilot();
        return option(pilot, pilot.search(tooWideForScales() ? begun.outcome() : pilot.rescale(begun.outcome())));
    }

    /** Where the data is denser than the sample, a region of as many rows has less to find, so it grows. */
    private Pilot largePilot(Plan start, Rows area, int size, int landmarks) {
        Settings large = settings.with(Catalog.LANDMARKS, landmarks);
        if (!settings.has(Catalog.KERNEL)) {
            large = large.with(Catalog.KERNEL, KernelType.GAUSSIAN.key());
        }
        if (!settings.has(Catalog.REGION_SIZE)) {
            large = large.with(Catalog.REGION_SIZE, (int) Math.min(
                    Math.min(LARGEST_REGION, Math.max(1_000, REGION_CELLS / sample.width)),
                    size * Math.sqrt(distinctRows / sample.size())));
        }
        int rows = Math.min(size, LARGE_REGION);
        return pilot(
                start.withSettings(large),
                area,
                rows,
                Math.max(LARGE_PILOTS + 1, LARGE_PILOTS * LARGE_REGION / rows),
                0);
    }

    /** Tries twice the landmarks, and then regions of a quarter the size. */
    private LocalOption finer(LocalOption from, Rows area) {
        LocalOption best = from;
        for (int size : new int[] {LARGE_REGION, LARGE_REGION / 4}) {
            SharedTuning tuning = best.plan().shared();
            if (tuning == null || (size < LARGE_REGION && area.size() <= size)) {
                break;
            }
            Pilot pilot = largePilot(from.plan(), area, size, 2 * LANDMARKS);
            LocalOption next = option(
                    pilot,
                    pilot.walkCost(pilot.trial(pilot.plan().settings().kernels().get(0), tuning, null)));
            if (next.gainOver(best) < MIN_GAIN / 5) {
                break;
            }
            best = next;
        }
        return best;
    }
}
