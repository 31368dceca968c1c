package localsvm.core.format;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Axis;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Grouping;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.MonotoneRule;
import localsvm.core.global.Stiffness;
import localsvm.core.global.Term;
import localsvm.core.model.NoiseMachine;
import localsvm.core.simd.Loops;

/** A plan's additive machines as bytes: its global level, and its noise machine. */
final class GlobalCodec {
    private static final int WHOLE = 0;
    private static final int LEVELS = 1;
    private static final int PAIRS = 2;
    private static final int RARITY = 3;
    private static final int VALUES = 4;

    private GlobalCodec() {}

    static void write(WireWriter out, GlobalLevel global) {
        GlobalMachine planned = global.planned();
        // Every rarity reads the same sample, which is stored once.
        Grouping.Combinations sample = planned.kernels().stream()
                .flatMap(kernel -> kernel.terms().stream())
                .flatMap(term ->
                        term.cells() instanceof Grouping.Rarity rarity ? Stream.of(rarity.sample()) : Stream.empty())
                .findFirst()
                .orElse(Grouping.Combinations.NONE);
        out.integer(sample.from()).integer(sample.to()).wholes(sample.hashes());
        out.list(planned.kernels(), GlobalCodec::write);
        out.whole(planned.folds().seed())
                .flag(planned.folds().byBucket())
                .wholes(planned.folds().frequent());
        write(out, planned);
        out.optional(global.refitted(), GlobalCodec::write).number(global.share());
        out.list(
                global.coordinates(),
                (o, at) -> o.integer(at.output())
                        .integer(at.term())
                        .number(at.centre())
                        .number(at.spread()));
    }

    static GlobalLevel read(WireReader in) {
        Grouping.Combinations sample = new Grouping.Combinations(in.integer(), in.integer(), in.wholes());
        List<AdditiveKernel> kernels = in.list(i -> kernel(i, sample));
        CrossFitting folds = new CrossFitting(in.whole(), in.flag(), in.wholes());
        return new GlobalLevel(
                machine(in, kernels, folds),
                in.optional(i -> machine(i, kernels, folds)),
                in.number(),
                in.list(i -> new GlobalLevel.Coordinate(i.integer(), i.integer(), i.number(), i.number())));
    }

    static void write(WireWriter out, NoiseMachine noise) {
        out.number(noise.inputs().centre()).number(noise.inputs().scale()).number(noise.constant());
        out.list(noise.terms(), GlobalCodec::write);
        Arrays.stream(noise.values()).map(Stats::narrowed).forEach(out::floats);
        out.number(noise.skew());
    }

    static NoiseMachine noise(WireReader in) {
        NoiseMachine.Inputs inputs = new NoiseMachine.Inputs(in.number(), in.number());
        double constant = in.number();
        List<Term> terms = in.list(i -> term(i, Grouping.Combinations.NONE));
        double[][] values = new double[terms.size()][];
        for (int t = 0; t < values.length; t++) {
            values[t] = Stats.widened(in.floats());
            WireReader.require(values[t].length == terms.get(t).allNodes());
        }
        return new NoiseMachine(inputs, constant, terms, values, in.number());
    }

    private static void write(WireWriter out, LeverageCap cap) {
        out.list(List.of(cap.directions()), WireWriter::floats)
                .number(cap.ridge())
                .number(cap.limit());
    }

    private static void write(WireWriter out, AdditiveKernel kernel) {
        out.list(kernel.terms(), GlobalCodec::write)
                .number(kernel.centre())
                .number(kernel.scale())
                .number(kernel.lambda())
                .list(
                        kernel.rules(),
                        (o, rule) -> o.integer(rule.coordinate())
                                .integer(rule.sign())
                                .numbers(rule.mass()));
        if (!kernel.rules().isEmpty()) {
            out.list(kernel.corrections(), WireWriter::floats);
        }
        out.optional(kernel.cap(), GlobalCodec::write);
    }

    private static AdditiveKernel kernel(WireReader in, Grouping.Combinations sample) {
        AdditiveKernel ruled = new AdditiveKernel(in.list(i -> term(i, sample)), in.number(), in.number(), in.number())
                .withRules(in.list(i -> new MonotoneRule(i.integer(), i.integer(), i.numbers())));
        AdditiveKernel kernel = ruled.rules().isEmpty() ? ruled : ruled.withCorrections(in.list(WireReader::floats));
        return kernel.withCap(in.optional(i -> {
            float[][] directions = i.list(WireReader::floats).toArray(new float[0][]);
            WireReader.require(directions.length == kernel.size()
                    && Arrays.stream(directions).allMatch(row -> row.length == Loops.padded(directions[0].length)));
            return new LeverageCap(kernel.terms(), directions, i.number(), i.number());
        }));
    }

    private static void write(WireWriter out, GlobalMachine machine) {
        Arrays.stream(machine.coefficients()).flatMap(Arrays::stream).forEach(out::floats);
        if (foldsAreCut(machine.coefficients())) {
            IntStream.range(0, machine.outputs()).forEach(output -> out.number(machine.norm(output)));
        }
        out.number(machine.weight()).number(machine.gap()).flag(machine.converged());
        out.list(
                machine.stiffness(),
                (o, fit) -> o.number(fit.ratio()).number(fit.gradient()).number(fit.penalty()));
    }

    private static GlobalMachine machine(WireReader in, List<AdditiveKernel> kernels, CrossFitting folds) {
        float[][][] coefficients = new float[kernels.size()][CrossFitting.FITS][];
        for (int output = 0; output < coefficients.length; output++) {
            for (int fit = 0; fit < CrossFitting.FITS; fit++) {
                coefficients[output][fit] = in.floats();
                int missing = kernels.get(output).size() - coefficients[output][fit].length;
                WireReader.require(fit == CrossFitting.FULL ? missing == 0 : missing >= 0);
            }
        }
        return new GlobalMachine(
                kernels,
                folds,
                coefficients,
                foldsAreCut(coefficients)
                        ? kernels.stream().mapToDouble(kernel -> in.number()).toArray()
                        : GlobalMachine.norms(coefficients),
                in.number(),
                in.number(),
                in.flag(),
                in.list(i -> new Stiffness(i.number(), i.number(), i.number())));
    }

    private static boolean foldsAreCut(float[][][] coefficients) {
        return Arrays.stream(coefficients).anyMatch(fits -> fits[0].length < fits[CrossFitting.FULL].length);
    }

    private static void write(WireWriter out, Term term) {
        if (term.cells() instanceof Grouping.Levels levels) {
            out.tag(LEVELS).integer(levels.coordinate()).integer(levels.count());
        } else if (term.cells() instanceof Grouping.Pairs pairs) {
            write(out.tag(PAIRS), pairs);
        } else if (term.cells() instanceof Grouping.Rarity rarity) {
            write(out.tag(RARITY), rarity.pairs());
            out.integers(rarity.counts());
        } else if (term.cells() instanceof Grouping.Values values) {
            out.tag(VALUES).integer(values.coordinate()).floats(values.values());
        } else {
            out.tag(WHOLE);
        }
        out.list(List.of(term.axes()), GlobalCodec::write).list(List.of(term.basis()), WireWriter::numbers);
    }

    private static Term term(WireReader in, Grouping.Combinations sample) {
        int kind = in.tag();
        WireReader.require(kind >= WHOLE && kind <= VALUES);
        Grouping cells = switch (kind) {
            case LEVELS -> new Grouping.Levels(in.integer(), in.integer());
            case PAIRS -> pairs(in);
            case RARITY -> new Grouping.Rarity(pairs(in), in.integers(), sample);
            case VALUES -> new Grouping.Values(in.integer(), in.floats());
            default -> new Grouping.Whole();
        };
        return new Term(cells, in.list(GlobalCodec::axis).toArray(new Axis[0]), PlanCodec.matrix(in));
    }

    private static void write(WireWriter out, Axis axis) {
        Axis.Difference difference = axis.difference();
        if (difference == null) {
            out.integer(axis.coordinate());
        } else {
            out.integer(~axis.coordinate())
                    .integer(difference.other())
                    .number(difference.slope())
                    .number(difference.intercept());
        }
        out.numbers(axis.knots());
    }

    private static Axis axis(WireReader in) {
        int first = in.integer();
        return first >= 0
                ? new Axis(first, null, in.numbers())
                : new Axis(~first, new Axis.Difference(in.integer(), in.number(), in.number()), in.numbers());
    }

    private static void write(WireWriter out, Grouping.Pairs pairs) {
        out.integer(pairs.first()).integer(pairs.second()).wholes(pairs.keys());
    }

    private static Grouping.Pairs pairs(WireReader in) {
        return new Grouping.Pairs(in.integer(), in.integer(), in.wholes());
    }
}
