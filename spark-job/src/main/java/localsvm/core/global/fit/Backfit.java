package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Grouping;
import localsvm.core.global.Term;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Sizes the terms of one output's kernel. Each sweep takes a Newton step in one term at a time, and sets each group's
 * prior variance to its squared coefficients over their degrees of freedom (MacKay), so a useless term shrinks away.
 */
final class Backfit {
    /** The label scale as a share of the residuals' spread, as in a region. */
    private static final double SCALE_IN_SD = 0.5;

    private static final double MIN_SPREAD = 0.02;

    /** A shrinking group goes once it has fewer degrees of freedom than this. */
    private static final double MIN_DEGREES = 0.15;

    private static final double MAX_DEVIATION = 10;
    private static final double MAX_GROWTH = 3;
    private static final int CAUTIOUS_SWEEPS = 2;

    /** Among many classes, a deviation above this is drawn towards it, as if by so many more coefficients of that size. */
    private static final double MODEST_DEVIATION = 0.1;

    private static final double MODEST_DEGREES = 2;

    private final Design rows;
    private final Target target;
    private final boolean amongMany;
    private final double[] weight;
    private final int[] heldOut;
    private final @Nullable DesignEffect designEffect;
    private final double centre;

    /** Scores and deviations are in this unit, while the loss's own scale follows the residuals. */
    private final double unit;

    private final List<Part> parts = new ArrayList<>();
    private final double[] scores;
    private final double[] slope;
    private final double[] curvature;
    private double scale;
    private double dispersion = 1;
    private double rowsPerUnit = 1;
    private int sweeps;

    /** A shape, with its groups' deviations and its values at the nodes. */
    private static final class Part {
        private final Shape shape;
        private final double[] deviation;

        /** By cell and then by feature, not divided by the deviations. */
        private final double[] coefficients;

        private final boolean fixed;
        private double[] values;

        Part(Shape shape, double deviation, boolean fixed) {
            this.fixed = fixed;
            this.shape = shape;
            this.deviation = new double[shape.groups()];
            Arrays.fill(this.deviation, deviation);
            values = new double[(shape.cells().count() + 1) * shape.features()[0].length];
            coefficients = new double[shape.cells().count() * shape.group().length];
        }

        /** The coefficients of the groups that are left, over their deviations. */
        double[] whitened() {
            int[] kept = shape.kept(deviation);
            int cells = shape.cells().count();
            double[] whitened = new double[cells * kept.length];
            for (int k = 0; k < kept.length; k++) {
                for (int cell = 0; cell < cells; cell++) {
                    whitened[cell * kept.length + k] =
                            coefficients[cell * shape.group().length + kept[k]] / deviation[shape.group()[kept[k]]];
                }
            }
            return whitened;
        }

        boolean empty() {
            return shape.kept(deviation).length == 0;
        }
    }

    /**
     * @param amongMany whether the target is one of more than two classes
     * @param weight in rows' worth of evidence
     */
    Backfit(
            Design rows,
            Target target,
            boolean amongMany,
            double[] weight,
            int[] heldOut,
            @Nullable DesignEffect designEffect) {
        this.designEffect = designEffect;
        this.rows = rows;
        this.target = target;
        this.amongMany = amongMany;
        this.weight = weight;
        this.heldOut = heldOut;
        scores = new double[rows.size];
        slope = new double[rows.size];
        curvature = new double[rows.size];
        if (target.regresses()) {
            centre = Stats.quantile(rows.label, weight, 0.5);
            unit = Stats.positiveSpread(rows.label, centre);
        } else if (target.rate()) {
            centre = Math.log(IntStream.range(0, rows.size)
                                    .mapToDouble(i -> weight[i] * target.aim(rows.label[i]))
                                    .sum()
                            / Stats.sum(weight)
                    + 1e-9);
            unit = 1;
        } else {
            double positive = IntStream.range(0, rows.size)
                    .mapToDouble(i -> target.aim(rows.label[i]) > 0 ? weight[i] : 0)
                    .sum();
            centre = Math.log((positive + 0.5) / (Math.max(0, Stats.sum(weight) - positive) + 0.5));
            unit = 1;
        }
        scale = unit;
        parts.add(new Part(Shape.table(new Grouping.Whole()), 1, true));
    }

    void add(Shape shape, double deviation) {
        parts.add(new Part(shape, deviation, false));
    }

    /** Adds a term whose deviation stays as given, in units of the loss's own scale. */
    void addFixed(Shape shape, double deviation) {
        parts.add(new Part(shape, deviation * scale / unit, true));
    }

    /** Takes out the given shapes' terms. */
    void remove(List<Shape> shapes) {
        for (Part part : parts) {
            if (shapes.contains(part.shape)) {
                move(part, new double[part.values.length]);
                Arrays.fill(part.deviation, 0);
            }
        }
        parts.removeIf(Part::empty);
    }

    /** One step in each term. With {@code holdOut} the first fold is left out, and sets a regression's scale. */
    void sweep(boolean holdOut, boolean resize) {
        linearise(holdOut);
        sweeps++;
        // Only the slopes change within a sweep, so the terms' Hessians need not wait for each other.
        parts.parallelStream()
                .map(part -> prepared(part, resize && !part.fixed))
                .toList()
                .forEach(this::step);
        parts.removeIf(Part::empty);
    }

    /** Sets each row's slope and curvature, as those of a log likelihood in the scores. */
    void linearise(boolean holdOut) {
        if (target.regresses() && holdOut) {
            double[] residuals = Arrays.stream(heldOut)
                    .mapToDouble(i -> rows.label[i] - centre - unit * scores[i])
                    .toArray();
            scale = SCALE_IN_SD * Math.max(MIN_SPREAD * unit, Stats.spread(residuals, 0));
        }
        double ratio = unit / scale;
        IntStream.range(0, rows.size).parallel().forEach(i -> {
            slope[i] = target.slope(rows.label[i], centre, scale, ratio * scores[i]);
            curvature[i] = target.stepCurvature(rows.label[i], centre, scale, ratio * scores[i], slope[i]);
        });
        if (target.regresses() && holdOut) {
            double squares =
                    Arrays.stream(heldOut).mapToDouble(i -> slope[i] * slope[i]).sum();
            dispersion = Math.max(
                    0.01,
                    squares
                            / Arrays.stream(heldOut)
                                    .mapToDouble(i -> curvature[i])
                                    .sum());
        }
        if (target.rate()) {
            weighRates();
        }
        if (designEffect != null) {
            rowsPerUnit = designEffect.of(slope);
        }
        for (int i = 0; i < rows.size; i++) {
            double factor = holdOut && rows.fold[i] == 0 ? 0 : weight[i] * ratio / (dispersion * rowsPerUnit);
            // Where the loss is flat and the row is wrong, a floor keeps the step finite.
            curvature[i] = factor
                    * ratio
                    * (target.regresses() || target.rate()
                            ? curvature[i]
                            : Math.max(curvature[i], Math.abs(slope[i]) / 4));
            slope[i] *= factor;
        }
    }

    /** Once the first sweeps have come near, the expected curvature says how much each row knows. */
    private void weighRates() {
        if (sweeps >= CAUTIOUS_SWEEPS) {
            Arrays.setAll(curvature, i -> target.expectedCurvature(centre + scores[i]));
        }
        double squares = Arrays.stream(heldOut)
                .mapToDouble(i -> Math.pow(weight[i] * slope[i], 2) / Math.max(1, weight[i]))
                .sum();
        dispersion = Math.max(
                0.01,
                squares
                        / Arrays.stream(heldOut)
                                .mapToDouble(i -> weight[i] * curvature[i])
                                .sum());
    }

    /** @param degrees of freedom by feature, if the step is to resize the term */
    private record Prepared(Part part, Term term, BlockHessian hessian, double @Nullable [] degrees) {}

    private Prepared prepared(Part part, boolean resize) {
        Term term = part.shape.sized(part.deviation);
        double[] products = new double[BlockHessian.productCount(term)];
        rows.addProducts(term, curvature, products);
        BlockHessian hessian = new BlockHessian(term, products, 1);
        return new Prepared(part, term, hessian, resize ? hessian.degreesOfFreedom() : null);
    }

    private void step(Prepared prepared) {
        Part part = prepared.part();
        Term term = prepared.term();
        int[] kept = part.shape.kept(part.deviation);
        int features = part.shape.group().length;
        double[] whitened = part.whitened();
        double[] byNode = new double[part.values.length];
        rows.addByNode(term, slope, byNode);
        double[] change = Vectors.plus(new double[whitened.length], -1, whitened);
        term.addProjected(byNode, change, 0);
        prepared.hessian().solveInPlace(change, 0);
        Vectors.add(1, change, whitened);
        double[] squares = new double[part.deviation.length];
        for (int k = 0; k < kept.length; k++) {
            int group = part.shape.group()[kept[k]];
            for (int cell = 0; cell < term.cells().count(); cell++) {
                double value = whitened[cell * kept.length + k];
                part.coefficients[cell * features + kept[k]] = value * part.deviation[group];
                squares[group] += value * value;
            }
        }
        if (prepared.degrees() != null) {
            resize(part, kept, squares, prepared.degrees());
            for (int k = 0; k < whitened.length; k++) {
                whitened[k] = part.deviation[part.shape.group()[kept[k % kept.length]]] > 0 ? whitened[k] : 0;
            }
        }
        move(part, term.values(whitened, 0));
    }

    private void resize(Part part, int[] kept, double[] squares, double[] degreesByFeature) {
        double[] degrees = new double[squares.length];
        for (int k = 0; k < kept.length; k++) {
            degrees[part.shape.group()[kept[k]]] += degreesByFeature[k];
        }
        for (int group = 0; group < degrees.length; group++) {
            double variance = squares[group] / degrees[group];
            if (amongMany) {
                // A class's own loss hardly minds how far its scores go, but the softmax that compares them does.
                double prior = MODEST_DEGREES * Math.pow(MODEST_DEVIATION / part.deviation[group], 2);
                variance = Math.min(variance, (squares[group] + prior) / (degrees[group] + MODEST_DEGREES));
            }
            double growth = Math.sqrt(variance);
            part.deviation[group] = degrees[group] < 1e-9 || (growth < 1 && degrees[group] * growth < MIN_DEGREES)
                    ? 0
                    : Math.min(MAX_DEVIATION, part.deviation[group] * Stats.clamp(growth, 1 / MAX_GROWTH, MAX_GROWTH));
        }
    }

    private void move(Part part, double[] values) {
        double[] change = new double[rows.size];
        Term places = new Term(
                part.shape.cells(), part.shape.axes(), new double[part.shape.features()[0].length][1]);
        rows.addScores(places, Vectors.plus(values, -1, part.values), change);
        part.values = values;
        for (int i = 0; i < change.length; i++) {
            scores[i] += change[i];
            slope[i] -= curvature[i] * change[i];
        }
    }

    double centre() {
        return centre;
    }

    double[] slope() {
        return slope;
    }

    double[] curvature() {
        return curvature;
    }

    double[] scores() {
        return scores.clone();
    }

    /** The held-out rows' summed loss at the given scores, under the present scale. */
    double heldOutLoss(double[] at) {
        return Arrays.stream(heldOut)
                .mapToDouble(i -> weight[i] * target.boundedLoss(rows.label[i], centre, scale, unit / scale * at[i]))
                .sum();
    }

    /** The present fit, in the features of {@link #kernel}. */
    double[] coefficients() {
        return parts.stream()
                .flatMapToDouble(part -> Arrays.stream(part.whitened()))
                .toArray();
    }

    /** The kernel for data of so many rows in all, whose λ gives the priors found here. */
    AdditiveKernel kernel(double allRows) {
        List<Term> terms = parts.stream()
                .map(part -> part.shape.sized(
                        Arrays.stream(part.deviation).map(d -> d * unit / scale).toArray()))
                .map(Term::rounded)
                .toList();
        return new AdditiveKernel(terms, centre, scale, dispersion * rowsPerUnit / (2 * allRows));
    }
}
