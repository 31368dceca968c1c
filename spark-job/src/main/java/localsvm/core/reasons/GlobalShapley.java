package localsvm.core.reasons;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.Grouping;
import localsvm.core.global.Term;

/** Exact Shapley values of the global machine. A term reads at most three columns, so all their coalitions can be tried. */
final class GlobalShapley {
    private final GlobalLevel global;
    private final float[][] background;
    private final int[] columnOf;
    private final List<List<Game>> games = new ArrayList<>();
    private final List<int[]> sampled = new ArrayList<>();

    /** One term: its coordinates, the columns that they come from, and its mean over the background. */
    private record Game(int term, int[] coordinates, int[] players, double mean) {}

    /** @param columnOf the input column of each scaled coordinate */
    GlobalShapley(GlobalLevel global, float[][] background, int[] columnOf) {
        this.global = global;
        this.background = background;
        this.columnOf = columnOf;
        for (int output = 0; output < global.machine().outputs(); output++) {
            List<Term> terms = global.machine().kernels().get(output).terms();
            int of = output;
            // A rarity also asks whether all of a row's categories were seen together.
            IntPredicate readsAll = t -> terms.get(t).cells() instanceof Grouping.Rarity;
            sampled.add(IntStream.range(0, terms.size()).filter(readsAll).toArray());
            games.add(IntStream.range(0, terms.size())
                    .filter(readsAll.negate())
                    .mapToObj(t -> {
                        int[] coordinates = terms.get(t).coordinates();
                        return new Game(
                                t,
                                coordinates,
                                Arrays.stream(coordinates)
                                        .map(j -> columnOf[j])
                                        .distinct()
                                        .toArray(),
                                Arrays.stream(background)
                                        .mapToDouble(row -> term(of, t, row))
                                        .average()
                                        .orElseThrow());
                    })
                    .toList());
        }
    }

    private double term(int output, int term, float[] scaled) {
        return global.share() * global.machine().term(output, CrossFitting.FULL, term, scaled, 0);
    }

    /** The sum of the terms that are left to the estimate. */
    double sampledTerms(int output, float[] scaled) {
        double sum = 0;
        for (int term : sampled.get(output)) {
            sum += term(output, term, scaled);
        }
        return sum;
    }

    void addTo(double[] values, int output, float[] scaled) {
        float[] mixed = new float[scaled.length];
        for (Game game : games.get(output)) {
            int players = game.players().length;
            double[] worth = new double[1 << players];
            worth[0] = game.mean();
            for (int coalition = 1; coalition < worth.length; coalition++) {
                worth[coalition] = coalition == worth.length - 1
                        ? term(output, game.term(), scaled)
                        : worth(game, coalition, output, scaled, mixed);
            }
            for (int player = 0; player < players; player++) {
                for (int others = 0; others < worth.length; others++) {
                    if ((others >> player & 1) == 0) {
                        values[game.players()[player]] += weight(Integer.bitCount(others), players)
                                * (worth[others | 1 << player] - worth[others]);
                    }
                }
            }
        }
    }

    private double worth(Game game, int coalition, int output, float[] scaled, float[] mixed) {
        int[] absent = new int[game.coordinates().length];
        int count = 0;
        for (int j : game.coordinates()) {
            mixed[j] = scaled[j];
            for (int player = 0; player < game.players().length; player++) {
                if (game.players()[player] == columnOf[j] && (coalition >> player & 1) == 0) {
                    absent[count++] = j;
                }
            }
        }
        double sum = 0;
        for (float[] row : background) {
            for (int k = 0; k < count; k++) {
                mixed[absent[k]] = row[absent[k]];
            }
            sum += term(output, game.term(), mixed);
        }
        return sum / background.length;
    }

    /** s! (n − s − 1)! / n!. */
    private static double weight(int size, int players) {
        double weight = 1.0 / players;
        for (int k = 1; k <= size; k++) {
            weight *= k / (double) (players - k);
        }
        return weight;
    }
}
