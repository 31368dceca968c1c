package localsvm.core.format;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import localsvm.core.data.Curve;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Metric;
import localsvm.core.features.Scaler;
import localsvm.core.model.Fences;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Means;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.model.Task;
import localsvm.core.region.Node;
import localsvm.core.region.Regions;
import localsvm.core.region.Split;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/** The shared plan as bytes. */
public final class PlanCodec {
    /** Far deeper than any balanced tree, and far shallower than the stack. */
    static final int MAX_DEPTH = 1_000;

    private PlanCodec() {}

    public static byte[] encode(Plan plan) {
        WireWriter out = new WireWriter().texts(plan.settings().values()).numbers(plan.classWeights());
        write(out, plan.labelScale());
        FeatureMap features = plan.features();
        out.list(
                features.schema().features(),
                (o, feature) -> o.text(feature.name()).list(feature.categories(), WireWriter::text));
        if (plan.formatVersion() > 1) {
            out.integers(features.scaler().source());
        }
        out.numbers(features.scaler().centre())
                .numbers(features.scaler().scale())
                .optional(features.metric(), PlanCodec::write);
        write(out.text(plan.regions().weighting().key()), plan.regions().root());
        if (plan.formatVersion() > 1) {
            out.optional(features.global(), GlobalCodec::write)
                    .optional(
                            plan.shared(),
                            (o, shared) -> o.number(shared.gamma())
                                    .number(shared.cost())
                                    .numbers(shared.scales()));
            out.text(plan.holdout().kind().name())
                    .integer(plan.holdout().firstValidation())
                    .numbers(plan.holdout().timeCuts())
                    .number(plan.largestWeight())
                    .optional(
                            plan.fences(), (o, fences) -> o.number(fences.low()).number(fences.high()))
                    .optional(
                            plan.task() instanceof Means means ? means : null,
                            (o, task) -> o.number(task.power())
                                    .number(task.mean())
                                    .number(task.unit())
                                    .number(task.cap())
                                    .number(task.dispersion()));
            if (plan.settings().has(Catalog.INTERVAL)) {
                out.optional(plan.noise(), GlobalCodec::write);
            }
        }
        return out.toBytes();
    }

    public static Plan decode(byte[] bytes) {
        return WireReader.read(bytes, in -> {
            Settings settings = new Settings(in.texts());
            double[] classWeights = in.numbers();
            LabelScale labelScale = labelScale(in);
            FeatureSchema schema =
                    new FeatureSchema(in.list(i -> new FeatureSchema.Feature(i.text(), i.list(WireReader::text))));
            int[] positions = Stats.range(schema.width());
            int[] source = settings.formatVersion() == 1 ? positions : in.integers();
            WireReader.require(Arrays.equals(Arrays.stream(source).sorted().toArray(), positions));
            Scaler order = Scaler.identity(schema, source);
            Scaler scaler = new Scaler(order.source(), in.numbers(), in.numbers(), order.levels());
            WireReader.require(
                    scaler.centre().length == order.centre().length && scaler.scale().length == order.scale().length);
            Metric metric = in.optional(PlanCodec::metric);
            Weighting weighting = Weighting.of(in.text());
            Regions regions = new Regions(node(in, 0), weighting);
            Plan plan = new Plan(
                    settings,
                    Task.ofClasses(classWeights.length),
                    classWeights,
                    labelScale,
                    new FeatureMap(schema, scaler, null, metric),
                    regions);
            return plan.formatVersion() == 1
                    ? plan
                    : plan.withFeatures(plan.features().withGlobal(in.optional(GlobalCodec::read)))
                            .withShared(in.optional(i -> new SharedTuning(i.number(), i.number(), i.numbers())))
                            .withHoldout(new Holdout(Holdout.Kind.valueOf(in.text()), in.integer(), in.numbers()))
                            .withLargestWeight(in.number())
                            .withFences(in.optional(i -> new Fences(i.number(), i.number())))
                            .withTask(Objects.requireNonNullElse(
                                    in.<Task>optional(
                                            i -> new Means(i.number(), i.number(), i.number(), i.number(), i.number())),
                                    plan.task()))
                            .withNoise(settings.has(Catalog.INTERVAL) ? in.optional(GlobalCodec::noise) : null);
        });
    }

    static void write(WireWriter out, LabelScale scale) {
        out.number(scale.centre()).number(scale.scale()).number(scale.residualCap());
    }

    static LabelScale labelScale(WireReader in) {
        return new LabelScale(in.number(), in.number(), in.number());
    }

    private static void write(WireWriter out, Metric metric) {
        TrendCodec.write(out, metric.trend());
        out.list(List.of(metric.warps()), PlanCodec::write)
                .integers(metric.mixed())
                .list(List.of(metric.mixing()), WireWriter::numbers);
        out.numbers(metric.mismatch()).number(metric.offsetShare());
    }

    private static Metric metric(WireReader in) {
        return new Metric(TrendCodec.read(in), curves(in), in.integers(), matrix(in), in.numbers(), in.number());
    }

    static void write(WireWriter out, Curve curve) {
        out.numbers(curve.knots()).numbers(curve.values());
    }

    static Curve[] curves(WireReader in) {
        return in.list(i -> new Curve(i.numbers(), i.numbers())).toArray(new Curve[0]);
    }

    static double[][] matrix(WireReader in) {
        return in.list(WireReader::numbers).toArray(new double[0][]);
    }

    private static void write(WireWriter out, Node node) {
        if (!(node instanceof Node.Fork fork)) {
            out.integer(0).number(node.band());
            return;
        }
        if (fork.split() instanceof Split.Axis axis) {
            out.integer(1).integer(axis.coordinate()).number(axis.threshold());
        } else if (fork.split() instanceof Split.Category category) {
            out.integer(2)
                    .integer(category.coordinate())
                    .floats(category.side())
                    .number(category.threshold());
        } else if (fork.split() instanceof Split.Plane plane) {
            out.integer(3)
                    .floats(plane.numeric())
                    .list(List.of(plane.categories()), WireWriter::floats)
                    .number(plane.threshold());
        }
        write(out, fork.left());
        write(out, fork.right());
    }

    private static Node node(WireReader in, int depth) {
        int kind = in.integer();
        WireReader.require(kind >= 0 && kind <= 3 && depth < MAX_DEPTH);
        if (kind == 0) {
            return new Node.Leaf(in.number());
        }
        Split split = switch (kind) {
            case 1 -> new Split.Axis(in.integer(), in.number());
            case 2 -> new Split.Category(in.integer(), in.floats(), in.number());
            default -> new Split.Plane(in.floats(), in.list(WireReader::floats).toArray(new float[0][]), in.number());
        };
        return Node.Fork.of(split, node(in, depth + 1), node(in, depth + 1));
    }
}
