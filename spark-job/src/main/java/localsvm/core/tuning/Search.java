package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import org.jspecify.annotations.Nullable;

/**
 * Finds a region's γ and λ. A grid that the user gave is covered. Otherwise the search walks downhill from a start that
 * suits most data, or from the shared tuning, each solve starting from its neighbour's, and drops a candidate that falls short on the first fold.
 */
final class Search {
    /** Enough folds to compare most candidates on. The rest are solved for the winner alone. */
    static final int FEW_FOLDS = 2;

    private static final double LAMBDA_STEP = 4;
    /** The range of the cost per row, LIBSVM's C = 1 / (2λn). */
    static final double MIN_COST = 1e-3;

    static final double MAX_COST = 1e5;
    private static final double MIN_GAIN = 0.005;
    private static final double MIN_ABSOLUTE_GAIN = 2e-4;
    private static final int MAX_GAMMA_STEPS = 6;

    /** What a candidate must gain over the best so far: a share of the first fold's loss, and then standard errors on all the folds. */
    enum Gain {
        ANY(-0.02, 0),
        SIGNIFICANT(-0.02, 1.5),
        LARGE(0.05, 3);

        private final double onFirstFold;
        private final double standardErrors;

        Gain(double onFirstFold, double standardErrors) {
            this.onFirstFold = onFirstFold;
            this.standardErrors = standardErrors;
        }
    }

    private final CrossValidation validation;
    private final int folds;
    private final int rows;
    private final double[] gammas;
    private final double[] lambdas;
    private final double minLambda;
    private final Gain needed;

    /**
     * Prepares a search over a region's distinct rows.
     *
     * @param folds how many folds candidates are compared on
     * @param gammas the grid, or none
     * @param lambdas the grid, or none; none is below {@code minLambda}
     */
    Search(
            CrossValidation validation,
            int folds,
            int rows,
            double[] gammas,
            double[] lambdas,
            double minLambda,
            Gain needed) {
        this.validation = validation;
        this.needed = needed;
        this.folds = folds;
        this.rows = rows;
        this.gammas = gammas;
        this.lambdas = lambdas;
        this.minLambda = minLambda;
    }

    /** Where a search starts: a bandwidth near the typical distance, and a moderate cost per row. */
    static Candidate start(Kernel kernel, double[] scales, double typicalDistance, double rows) {
        if (!kernel.type().radial()) {
            double size = Math.pow(
                    1 + typicalDistance * typicalDistance, kernel.type() == KernelType.LINEAR ? 1 : kernel.degree());
            return new Candidate(kernel, scales, size / (2.0 * rows));
        }
        boolean gaussian = kernel.type() == KernelType.GAUSSIAN;
        double gamma = kernel.type().gammaAt(typicalDistance * (gaussian ? 0.5 : 1.2));
        return new Candidate(kernel.withGamma(gamma), scales, 1 / (2.0 * rows * (gaussian ? 4 : 16)));
    }

    /** @param thrifty whether γ stays as it starts unless λ has to move */
    Trial run(Candidate start, boolean thrifty) {
        Candidate first = start.withLambda(
                lambdas.length > 0 ? lambdas[lambdas.length - 1] : Math.max(start.lambda(), minLambda));
        if (!start.kernel().type().radial()) {
            return tuneLambda(full(first, null));
        }
        if (gammas.length == 0) {
            Trial tuned = tuneLambda(full(first, null));
            return thrifty && tuned.candidate().equals(first) ? tuned : walkGamma(tuned);
        }
        return best(Arrays.stream(gammas)
                .mapToObj(gamma -> tuneLambda(
                        full(new Candidate(first.kernel().withGamma(gamma), first.scales(), first.lambda()), null))));
    }

    Trial best(Stream<Trial> trials) {
        return trials.min(Comparator.comparingDouble(trial -> trial.loss(folds)))
                .orElseThrow();
    }

    Trial full(Candidate candidate, @Nullable Trial near) {
        return validation.extend(validation.begin(candidate, near), folds, near);
    }

    /** The candidate's trial, if it beats the best so far. */
    Optional<Trial> challenge(Trial best, Candidate candidate) {
        Trial trial = validation.begin(candidate, best);
        if (trial.loss(1) > (1 - needed.onFirstFold) * best.loss(1)) {
            return Optional.empty();
        }
        trial = validation.extend(trial, folds, best);
        // A gain that is tiny in itself is no reason for a harder solve and a wider bound.
        double share = MIN_GAIN + MIN_ABSOLUTE_GAIN / validation.meanLoss(best);
        double gain = best.loss(folds) - trial.loss(folds);
        return gain > share * best.loss(folds)
                        && gain >= needed.standardErrors * validation.standardError(best, trial, folds)
                ? Optional.of(trial)
                : Optional.empty();
    }

    Trial tuneLambda(Trial from) {
        if (lambdas.length > 0) {
            List<Trial> trials = new ArrayList<>(List.of(from));
            for (int k = lambdas.length - 1; k >= 0; k--) {
                if (lambdas[k] != from.candidate().lambda()) {
                    trials.add(full(from.candidate().withLambda(lambdas[k]), trials.get(trials.size() - 1)));
                }
            }
            return best(trials.stream());
        }
        Trial stiffer = walkLambda(from, LAMBDA_STEP);
        return stiffer.candidate().equals(from.candidate()) ? walkLambda(from, 1 / LAMBDA_STEP) : stiffer;
    }

    private Trial walkLambda(Trial from, double factor) {
        Trial best = from;
        // A solve that ran out of passes says that a smaller λ would be too slow to finish.
        while (factor > 1 || best.converged()) {
            double lambda = allowed(best.candidate().lambda() * factor, best.candidate());
            Optional<Trial> next = lambda == best.candidate().lambda()
                    ? Optional.empty()
                    : challenge(best, best.candidate().withLambda(lambda));
            if (next.isEmpty()) {
                break;
            }
            best = next.get();
        }
        return best;
    }

    private double allowed(double lambda, Candidate current) {
        if (lambdas.length > 0) {
            return current.lambda();
        }
        double kept = current.kernel().type().radial()
                ? Stats.clamp(lambda, 1 / (2 * MAX_COST * rows), 1 / (2 * MIN_COST * rows))
                : lambda;
        return Math.max(minLambda, kept);
    }

    /** The valley runs diagonally: a wider kernel needs a smaller λ for the same fit. */
    private Trial walkGamma(Trial from) {
        double step = from.candidate().kernel().type() == KernelType.GAUSSIAN ? 2 : 2.5;
        for (double factor : new double[] {step, 1 / step}) {
            Trial best = from;
            int moves = 0;
            for (; moves < MAX_GAMMA_STEPS && (factor > 1 || best.converged()); moves++) {
                Candidate current = best.candidate();
                Kernel kernel = current.kernel().withGamma(current.kernel().gamma() * factor);
                double lambda = allowed(current.lambda() * factor, current);
                Optional<Trial> next = challenge(best, new Candidate(kernel, current.scales(), lambda));
                if (next.isEmpty()) {
                    break;
                }
                best = next.get();
            }
            if (moves > 0) {
                return tuneLambda(best);
            }
        }
        return from;
    }
}
