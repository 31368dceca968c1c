package localsvm.core.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RegionsTest {
    private static final Space SPACE = Space.euclidean(3);

    /** Clumps of very different density, and a coordinate full of ties. */
    private static Rows lumpy(Random random, int count) {
        return Fit.labelled(
                        Stream.generate(() -> {
                                    int clump = random.nextInt(4);
                                    double spread = Math.pow(0.1, clump);
                                    return new double[] {
                                        clump + spread * random.nextGaussian(),
                                        spread * random.nextGaussian(),
                                        random.nextInt(3)
                                    };
                                })
                                .limit(count)
                                .toArray(double[][]::new),
                        x -> 0)
                .merged();
    }

    private static Regions cut(Rows rows, Regionalizer regionalizer, Weighting weighting, double overlap, int count) {
        return new Regions(new Cutter(SPACE, 3, regionalizer, overlap).cut(rows, count), weighting);
    }

    /** From the definition, with none of the router's pruning. */
    private static boolean holds(Regions regions, int region, double[] x) {
        return regions.path(region).stream()
                .allMatch(side -> (side.left() ? 1 : -1) * side.split().margin(x, 0) <= regions.band(region));
    }

    private static double[] weights(Regions regions, double[] x) {
        return IntStream.range(0, regions.count())
                .mapToDouble(region -> regions.router().weightOf(region, x, 0))
                .toArray();
    }

    /** Where the segment between two points leaves the first one's home, to the last bit. */
    private static double[][] border(Regions regions, double[] from, double[] to) {
        double[][] ends = {from, to};
        for (int step = 0; step < 60; step++) {
            double[] middle = IntStream.range(0, 3)
                    .mapToDouble(j -> (ends[0][j] + ends[1][j]) / 2)
                    .toArray();
            ends[regions.router().home(middle, 0) == regions.router().home(from, 0) ? 0 : 1] = middle;
        }
        return ends;
    }

    @Property(tries = 4, seed = "5")
    void aSampleThatIsCutOnSeveralThreadsGivesTheSameBalancedRegionsEachTime(
            @ForAll long seed, @ForAll Regionalizer regionalizer, @ForAll Weighting weighting) {
        Rows rows = lumpy(new Random(seed), 60_000);
        Regions regions = cut(rows, regionalizer, weighting, 0, 37);
        long[] counts = new long[37];
        long[] again = new long[37];

        regions.router().addCounts(rows, counts);
        cut(rows, regionalizer, weighting, 0, 37).router().addCounts(rows, again);

        assertThat(regions.count()).isEqualTo(37);
        assertThat(counts).isEqualTo(again);
        assertThat(Arrays.stream(counts).min().orElseThrow())
                .isGreaterThanOrEqualTo((long) (Cutter.MIN_SHARE * rows.size() / 37));
    }

    @Property(tries = 40, seed = "5")
    void weightsAreAPartitionOfUnityInsideTheirRegions(
            @ForAll long seed,
            @ForAll Regionalizer regionalizer,
            @ForAll Weighting weighting,
            @ForAll boolean overlaps) {
        Random random = new Random(seed);
        Rows rows = lumpy(random, 600);
        Regions regions = cut(rows, regionalizer, weighting, overlaps ? 0.5 : 0, 2 + random.nextInt(14));
        List<double[]> points = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            points.add(rows.row(i));
            points.add(random.doubles(3, -1, 1)
                    .map(x -> x * Math.pow(10, random.nextInt(15)))
                    .toArray());
            points.addAll(List.of(border(regions, rows.row(i), rows.row(i + 20))));
        }
        for (double[] x : points) {
            double[] weights = weights(regions, x);
            assertThat(Stats.sum(weights)).isCloseTo(1, within(1e-12));
            for (int region = 0; region < weights.length; region++) {
                assertThat(weights[region]).isBetween(0.0, holds(regions, region, x) ? 1.0 : 0.0);
            }
        }
        Map<Integer, int[]> groups = regions.router().group(rows);
        groups.forEach((region, members) -> assertThat(members)
                .containsExactly(IntStream.range(0, rows.size())
                        .filter(i -> holds(regions, region, rows.row(i)))
                        .toArray()));
        assertThat(groups).hasSize(regions.count());
    }

    @Property(tries = 20, seed = "6")
    void smoothWeightsDoNotJumpAtABorder(@ForAll long seed, @ForAll Regionalizer regionalizer) {
        Rows rows = lumpy(new Random(seed), 600);
        Regions regions = cut(rows, regionalizer, Weighting.SMOOTH, 0.5, 9);
        for (int i = 0; i < 20; i++) {
            double[][] sides = border(regions, rows.row(i), rows.row(i + 20));
            assertThat(weights(regions, sides[0])).containsExactly(weights(regions, sides[1]), within(1e-6));
        }
    }

    @Property(tries = 20, seed = "7")
    void regionsStayWithinTheirSizes(@ForAll long seed, @ForAll Regionalizer regionalizer) {
        Rows rows = lumpy(new Random(seed), 8_000);
        Regions regions = cut(rows, regionalizer, Weighting.SMOOTH, 0.5, 80);
        long[] own = new long[regions.count()];
        IntStream.range(0, rows.size()).forEach(i -> own[regions.router().home(rows.row(i), 0)]++);

        assertThat(regions.count()).isEqualTo(80);
        regions.router().group(rows).forEach((region, members) -> {
            assertThat(own[region]).isBetween(25L, 150L);
            assertThat((double) members.length).isLessThanOrEqualTo(1.5 * own[region]);
            assertThat(regions.path(region)).hasSizeLessThan(14);
        });
    }

    @Test
    void aPointOnABorderWithNoBandBelongsToBothSides() {
        Regions regions =
                new Regions(Node.Fork.of(new Split.Axis(0, 1), new Node.Leaf(0), new Node.Leaf(0)), Weighting.SMOOTH);

        assertThat(weights(regions, new double[] {1, 0, 0})).containsExactly(0.5, 0.5);
    }
}
