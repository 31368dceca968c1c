package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    /** A shrinking group goes once it has fewer degrees of freedom than this. */
    private static final double MIN_DEGREES = 0.15;

    private static final double MAX_DEVIATION = 10;
    private static final double MAX_GROWTH = 3;

    /** Among many classes, a deviation above this is drawn towards it, as if by so many more coefficients of that size. */
    private static final double MODEST_DEVIATION = 0.1;

    private static final double MODEST_DEGREES = 2;

    private final Design rows;
    private final Likelihood likelihood;
    private final boolean amongMany;
    private final List<Part> parts = new ArrayList<>();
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

    /** @param amongMany whether the target is one of more than two classes */
    Backfit(Design rows, Likelihood likelihood, boolean amongMany) {
        this.rows = rows;
        this.likelihood = likelihood;
        this.amongMany = amongMany;
        parts.add(new Part(Shape.table(new Grouping.Whole()), 1, true));
    }

    void add(Shape shape, double deviation) {
        parts.add(new Part(shape, deviation, false));
    }

    /** Adds a term whose deviation stays as given, in units of the loss's own scale. */
    void addFixed(Shape shape, double deviation) {
        parts.add(new Part(shape, deviation * likelihood.scale() / likelihood.unit(), true));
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

    /** One step in each term, with or without the first fold. */
    void sweep(boolean holdOut, boolean resize) {
        likelihood.linearise(holdOut, sweeps++);
        // Only the slopes change within a sweep, so the terms' Hessians need not wait for each other.
        parts.parallelStream()
                .map(part -> prepared(part, resize && !part.fixed))
                .toList()
                .forEach(this::step);
        parts.removeIf(Part::empty);
    }

    /** The likelihood, linearised at the present fit without the first fold. */
    Likelihood linearised() {
        likelihood.linearise(true, sweeps);
        return likelihood;
    }

    /** @param degrees of freedom by feature, if the step is to resize the term */
    private record Prepared(Part part, Term term, BlockHessian hessian, double @Nullable [] degrees) {}

    private Prepared prepared(Part part, boolean resize) {
        Term term = part.shape.sized(part.deviation);
        double[] products = new double[BlockHessian.productCount(term)];
        rows.addProducts(term, likelihood.curvature(), products);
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
        rows.addByNode(term, likelihood.slope(), byNode);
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
        likelihood.move(change);
    }

    Likelihood likelihood() {
        return likelihood;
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
                .map(part -> part.shape.sized(Arrays.stream(part.deviation)
                        .map(d -> d * likelihood.unit() / likelihood.scale())
                        .toArray()))
                .map(Term::rounded)
                .toList();
        return new AdditiveKernel(terms, likelihood.centre(), likelihood.scale(), likelihood.lambda(allRows));
    }
}
