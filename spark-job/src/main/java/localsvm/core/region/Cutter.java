package localsvm.core.region;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;

/**
 * Cuts a sample into regions of about equal size, and gives each the band at which it borrows {@code overlap} times its
 * own rows.
 *
 * @param axes how many leading numeric coordinates are the user's own columns
 */
public record Cutter(Space space, int axes, Regionalizer regionalizer, double overlap) implements Serializable {
    /** No region has fewer own rows than this share of the mean. */
    public static final double MIN_SHARE = 0.25;

    private static final int PARALLEL_ROWS = 20_000;

    /** The rows outside a cell, and how far outside each is. None within {@code known} of it is missing. */
    private record Neighbours(int[] rows, double[] distance, double known) {}

    private record Cut(Split split, int leftRegions) {}

    private interface Side {
        Node grow(int sign, int regions);
    }

    /** Cuts the whole space into {@code regions} regions, or fewer where rows that agree leave no balanced cut. */
    public Node cut(Rows rows, int regions) {
        return cut(rows, new double[rows.size()], regions, Double.POSITIVE_INFINITY);
    }

    /**
     * Cuts one region further.
     *
     * @param outside how far each row lies outside the region's own cell
     * @param maxBand the region's band: rows beyond it are not among {@code rows}
     */
    public Node cut(Rows rows, double[] outside, int regions, double maxBand) {
        int[] own = IntStream.range(0, rows.size()).filter(i -> outside[i] <= 0).toArray();
        int[] borrowed =
                IntStream.range(0, rows.size()).filter(i -> outside[i] > 0).toArray();
        Neighbours neighbours = new Neighbours(
                borrowed, Arrays.stream(borrowed).mapToDouble(i -> outside[i]).toArray(), maxBand);
        int minRows = (int) Math.max(1, MIN_SHARE * own.length / regions);
        return grow(rows, own, neighbours, regions, minRows, 0);
    }

    private Node grow(Rows rows, int[] own, Neighbours near, int regions, int minRows, double reach) {
        Optional<Cut> found = regions < 2 ? Optional.empty() : bestCut(rows, own, regions, minRows);
        if (found.isEmpty()) {
            return new Node.Leaf(Math.min(near.known(), band(near, (int) (overlap * own.length), reach)));
        }
        Split split = found.get().split();
        double[] margin = margins(split, rows, own);
        double depth = Arrays.stream(margin).map(Math::abs).sum() / margin.length;
        Side side = (sign, share) -> {
            int[] inside = IntStream.range(0, own.length)
                    .filter(i -> margin[i] > 0 == sign < 0)
                    .map(i -> own[i])
                    .toArray();
            Neighbours beside = neighbours(rows, split, sign, own, margin, near, inside.length);
            return grow(rows, inside, beside, Math.min(share, Math.max(1, inside.length / minRows)), minRows, depth);
        };
        // The right side gets the regions that the left does not use, and the left nearly always uses its whole share.
        int leftShare = found.get().leftRegions();
        ForkJoinTask<Node> likelyRight = own.length < PARALLEL_ROWS
                ? null
                : ForkJoinTask.adapt(() -> side.grow(-1, regions - leftShare)).fork();
        Node left = side.grow(1, leftShare);
        return Node.Fork.of(
                split,
                left,
                likelyRight != null && left.regions() == leftShare
                        ? likelyRight.join()
                        : side.grow(-1, regions - left.regions()));
    }

    /** The first direction with a cut close to the wanted shares, or failing that with any cut that is large enough. */
    private Optional<Cut> bestCut(Rows rows, int[] own, int regions, int minRows) {
        for (double slack : new double[] {0.25, Double.POSITIVE_INFINITY}) {
            Optional<Cut> cut = regionalizer
                    .directions(space, axes, rows, own)
                    .flatMap(direction ->
                            place(direction, margins(direction, rows, own), regions, minRows, slack).stream())
                    .findFirst();
            if (cut.isPresent()) {
                return cut;
            }
        }
        return Optional.empty();
    }

    /** Moves a border to the nearest gap between rows that leaves a whole number of regions on each side. */
    private static Optional<Cut> place(Split direction, double[] margin, int regions, int minRows, double slack) {
        int n = margin.length;
        double perRegion = n / (double) regions;
        double natural = Arrays.stream(margin).filter(m -> m <= 0).count() / (double) n;
        long wantedRegions = Math.round(Stats.clamp(natural, 0.3, 0.7) * regions);
        int wanted = (int) Stats.clamp(wantedRegions * perRegion, 1, n - 1);
        double pivot = Stats.smallest(margin.clone(), n, wanted);
        int below = 0;
        int upTo = 0;
        double previous = Double.NEGATIVE_INFINITY;
        double next = Double.POSITIVE_INFINITY;
        for (double m : margin) {
            below += m < pivot ? 1 : 0;
            upTo += m <= pivot ? 1 : 0;
            previous = m < pivot && m > previous ? m : previous;
            next = m > pivot && m < next ? m : next;
        }
        boolean before = below >= minRows && (wanted - below <= upTo - wanted || n - upTo < minRows);
        int left = before ? below : upTo;
        if (left < minRows || n - left < minRows) {
            return Optional.empty();
        }
        int leftRegions = (int) Stats.clamp(Math.rint(left / perRegion), 1, regions - 1);
        double excess =
                Math.max(left / (double) leftRegions, (n - left) / (double) (regions - leftRegions)) / perRegion - 1;
        Split split = direction.moved((pivot + (before ? previous : next)) / 2);
        return excess > slack ? Optional.empty() : Optional.of(new Cut(split, leftRegions));
    }

    /** A child's nearest outsiders: its parent's, and its sibling's rows. Keeping a few times the need is enough. */
    private Neighbours neighbours(
            Rows rows, Split split, int sign, int[] own, double[] margin, Neighbours near, int inside) {
        if (overlap == 0) {
            return near;
        }
        int[] candidates = Arrays.copyOf(near.rows(), near.rows().length + own.length - inside);
        double[] distance = new double[candidates.length];
        int count = 0;
        for (; count < near.rows().length; count++) {
            distance[count] =
                    Math.max(near.distance()[count], sign * split.margin(rows.values, candidates[count] * rows.width));
        }
        for (int i = 0; i < own.length; i++) {
            if (margin[i] > 0 == sign > 0) {
                candidates[count] = own[i];
                distance[count++] = sign * margin[i];
            }
        }
        int keep = (int) Math.min(count - 1, 3 * overlap * inside + 64);
        double limit = keep < 0 ? 0 : Stats.smallest(distance.clone(), count, keep);
        int[] kept = IntStream.range(0, count).filter(i -> distance[i] <= limit).toArray();
        return new Neighbours(
                Arrays.stream(kept).map(i -> candidates[i]).toArray(),
                Arrays.stream(kept).mapToDouble(i -> distance[i]).toArray(),
                kept.length < count ? Math.min(limit, near.known()) : near.known());
    }

    /** The band that takes in at most {@code wanted} neighbours, and never more than {@code 4 · reach}. */
    private double band(Neighbours near, int wanted, double reach) {
        double[] distance = Stats.sorted(near.distance());
        if (overlap == 0 || distance.length == 0) {
            return 0;
        }
        int firstLeftOut = Math.min(wanted, distance.length - 1);
        int last = firstLeftOut;
        while (last >= 0 && distance[last] == distance[firstLeftOut]) {
            last--;
        }
        double band = ((last < 0 ? 0 : distance[last]) + distance[firstLeftOut]) / 2;
        // An isolated cell must not reach across a void into dense data that the sample underrates.
        return reach > 0 ? Math.min(band, 4 * reach) : band;
    }

    private static double[] margins(Split split, Rows rows, int[] members) {
        double[] margin = new double[members.length];
        for (int i = 0; i < members.length; i++) {
            margin[i] = split.margin(rows.values, members[i] * rows.width);
        }
        return margin;
    }
}
