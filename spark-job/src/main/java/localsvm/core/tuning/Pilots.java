package localsvm.core.tuning;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/** Cuts a few regions from the sample, and tunes one design of the local machines on them at a time. */
final class Pilots {
    static final int LARGE_REGION = 16_000;

    /** The most rows of a table that is tried as one exact machine. Its kernel matrix then takes 36 MB. */
    private static final int ONE_MACHINE = 3_000;

    static final int LANDMARKS = 256;

    /** The probes learn the offset's share for at most this many classes. */
    static final int MAX_CLASSES_IN_PROBES = 8;

    /** A dearer option must gain this share. */
    static final double MIN_GAIN = 0.01;

    /** A certificate narrows with λ, so where there is one, only a clear gain is a reason for a smaller λ. */
    static final double CERTIFIED_STANDARD_ERRORS = 2;

    /** With its borrowed rows and the most landmarks, such a region takes about 100 MB. */
    private static final int LARGEST_REGION = 24_000;

    private static final int REGION_CELLS = 1 << 20;

    private static final int LARGE_PILOTS = 2;
    private static final int SMALL_PILOTS = 6;

    /** A metric flatters the rows that it was learned on by about this share, times the columns per row. */
    private static final double METRIC_OPTIMISM = 4;

    /** A narrow kernel recalls rows at a modest cost. A wide one needs so high a cost that its solves run out of passes. */
    private static final double NARROW_FACTOR = 16;

    private static final double WIDE_GAMMA = 0.25;

    private final Plan plain;
    private final Settings settings;
    private final Rows sample;
    private final double distinctRows;
    private final Repeats repeats;

    /**
     * @param plain has the scaling and any global machine
     * @param sample as its features map it
     */
    Pilots(Plan plain, Rows sample, double distinctRows, Repeats repeats) {
        this.repeats = repeats;
        this.plain = plain;
        this.sample = sample;
        this.distinctRows = distinctRows;
        settings = plain.settings();
    }

    double optimism() {
        return METRIC_OPTIMISM * plain.features().schema().width() / sample.size();
    }

    /** No gain could then be believed, and the search for scales costs the square of the width. */
    boolean tooWideForScales() {
        return optimism() >= 1;
    }

    int givenSize() {
        return settings.find(Catalog.REGIONS)
                .map(regions -> (int) Math.min(Integer.MAX_VALUE, Math.ceil(distinctRows / regions)))
                .orElse(settings.get(Catalog.REGION_SIZE));
    }

    /** The sample's rows of a few regions of the given size, on which all options are compared. */
    Rows area(Plan plan, int size) {
        Rows mapped = plan.complete(sample);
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
        Rows mapped = plan.complete(area);
        List<Rows> members = spread(plan, mapped, size, regions, overlap).stream()
                .map(positions -> mapped.select(positions).head((int) (size * (1.5 + Math.min(1, overlap)))))
                .toList();
        boolean fewRows = plan.holdout().kind() != Holdout.Kind.PERIODS
                && plan.settings().landmarks() > 0
                && mapped.size() < LARGE_REGION / 2;
        return new Pilot(
                plan.withLabelScale(Planner.labelScale(mapped)), members, fewRows ? Folds.COUNT : Search.FEW_FOLDS);
    }

    LocalOption small(Plan plan, Rows area) {
        return small(plan, area, plan.space().unitScales());
    }

    LocalOption small(Plan plan, Rows area, double[] scales) {
        Pilot pilot = smallPilot(plan, area);
        Kernel kernel = settings.kernels().get(0);
        SharedTuning start = new SharedTuning(kernel.type() == KernelType.GAUSSIAN ? 4 : 0.8, 4, scales);
        SharedTuning narrow = new SharedTuning(NARROW_FACTOR * start.gamma(), 4 * start.cost(), scales);
        if (!repeats.ofRecords()) {
            return option(pilot, repeats.ofPoints() ? bestFrom(pilot, start, narrow) : bestFrom(pilot, start));
        }
        Pilot.Outcome best = bestFrom(pilot, start);
        LocalOption option = option(pilot, best);
        return new LocalOption(
                option.plan(), option.heldOut(), () -> recalling(plan, area, start, best.tuning(), narrow));
    }

    /** A search can stall, above all on its way to recalling points, so it may have several starts. */
    private Pilot.Outcome bestFrom(Pilot pilot, SharedTuning... starts) {
        return Arrays.stream(starts)
                .map(start -> pilot.search(pilot.trial(settings.kernels().get(0), start, null)))
                .min(Comparator.comparingDouble(Pilot.Outcome::loss))
                .orElseThrow();
    }

    /** With groups, the sample holds one row for each set of near-copies, and so says little of a region's size. */
    boolean fitOneMachine() {
        return distinctRows <= ONE_MACHINE && plain.holdout().kind() != Holdout.Kind.GROUPS && !tooWideForScales();
    }

    /** One exact Gaussian machine on all the rows. */
    LocalOption one(Plan plan, Rows area, double[] scales) {
        Settings gaussian =
                settings.with(Catalog.KERNEL, KernelType.GAUSSIAN.key()).with(Catalog.REGION_SIZE, ONE_MACHINE);
        Pilot pilot = pilot(plan.withSettings(gaussian), area, ONE_MACHINE, 1, 0);
        Kernel kernel = gaussian.kernels().get(0);
        Pilot.Outcome found = pilot.search(pilot.trial(kernel, new SharedTuning(4, 4, scales), null));
        // The valley towards a nearly linear machine has bumps at which the walk stalls, so it also looks at the far
        // end.
        Pilot.Outcome wide = found.tuning().gamma() > 2 * WIDE_GAMMA
                ? pilot.trial(kernel, new SharedTuning(WIDE_GAMMA, 16 / WIDE_GAMMA, scales), found)
                : found;
        return option(pilot, wide.loss() < found.loss() ? pilot.search(wide) : found);
    }

    private Pilot smallPilot(Plan plan, Rows area) {
        return pilot(
                plan,
                area,
                givenSize(),
                plain.classes() > MAX_CLASSES_IN_PROBES ? SMALL_PILOTS / 2 : SMALL_PILOTS,
                settings.get(Catalog.OVERLAP));
    }

    /** Tunes with the copies of every row shared out among the folds, so that recalling a row counts. */
    private Plan recalling(Plan plan, Rows area, SharedTuning... starts) {
        Pilot pilot = smallPilot(plan.withHoldout(plan.holdout().byCopy()), area);
        return sharing(pilot, amongTies(pilot, bestFrom(pilot, starts))).withHoldout(plan.holdout());
    }

    LocalOption option(Pilot pilot, Pilot.Outcome best) {
        return new LocalOption(sharing(pilot, best), pilot.heldOut(best), () -> sharing(pilot, amongTies(pilot, best)));
    }

    private static Plan sharing(Pilot pilot, Pilot.Outcome outcome) {
        return pilot.empty() ? pilot.plan() : pilot.plan().withShared(outcome.tuning());
    }

    private static Pilot.Outcome amongTies(Pilot pilot, Pilot.Outcome best) {
        boolean certified = pilot.plan().settings().landmarks() > 0
                && pilot.plan().leverageCap().isPresent();
        return pilot.stiffest(best, certified ? CERTIFIED_STANDARD_ERRORS : 1);
    }

    /** A pilot on landmarks, with only its cost tuned. */
    record Begun(Pilot pilot, Pilot.Outcome outcome) {}

    Begun begin(Plan start, Rows area, int size, int landmarks) {
        Pilot pilot = largePilot(start, area, size, landmarks);
        Kernel kernel = pilot.plan().settings().kernels().get(0);
        return new Begun(
                pilot,
                pilot.walkCost(pilot.trial(
                        kernel, new SharedTuning(1, 0.1, start.space().unitScales()), null)));
    }

    Pilot.Outcome rescale(Begun begun) {
        return tooWideForScales() ? begun.outcome() : begun.pilot().rescale(begun.outcome());
    }

    LocalOption large(Pilot pilot, Pilot.Outcome rescaled) {
        return option(pilot, pilot.search(rescaled));
    }

    /** Where the data is denser than the sample, a region of as many rows has less to find, so it grows. */
    private Pilot largePilot(Plan start, Rows area, int size, int landmarks) {
        Settings large = settings.with(Catalog.LANDMARKS, landmarks);
        if (!settings.has(Catalog.KERNEL)) {
            large = large.with(Catalog.KERNEL, KernelType.GAUSSIAN.key());
        }
        if (!settings.has(Catalog.REGION_SIZE)) {
            large = large.with(Catalog.REGION_SIZE, (int) Math.min(
                    Math.min(
                            LARGEST_REGION,
                            Math.max(
                                    1_000,
                                    REGION_CELLS / plain.features().schema().width())),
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
    LocalOption finer(LocalOption from, Rows area) {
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
