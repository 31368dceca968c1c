package localsvm.core.format;

import java.util.List;
import localsvm.core.features.AdditiveTrend;
import localsvm.core.features.TreeTrend;
import localsvm.core.features.Trend;
import org.jspecify.annotations.Nullable;

/** A metric's trend as bytes. */
final class TrendCodec {
    private static final int NONE = 0;
    private static final int ADDITIVE = 1;
    private static final int TREES = 2;

    private TrendCodec() {}

    static void write(WireWriter out, @Nullable Trend trend) {
        if (trend instanceof AdditiveTrend sum) {
            out.tag(ADDITIVE)
                    .number(sum.intercept())
                    .list(List.of(sum.curves()), PlanCodec::write)
                    .list(List.of(sum.tables()), WireWriter::numbers);
        } else if (trend instanceof TreeTrend trees) {
            out.tag(TREES).list(trees.trees(), TrendCodec::writeTree);
        } else {
            out.tag(NONE);
        }
    }

    static @Nullable Trend read(WireReader in) {
        int kind = in.tag();
        WireReader.require(kind >= NONE && kind <= TREES);
        return switch (kind) {
            case ADDITIVE -> new AdditiveTrend(in.number(), PlanCodec.curves(in), PlanCodec.matrix(in));
            case TREES -> new TreeTrend(in.list(i -> readTree(i, 0)));
            default -> null;
        };
    }

    private static void writeTree(WireWriter out, TreeTrend.Tree tree) {
        if (tree instanceof TreeTrend.Ramp ramp) {
            out.flag(true).integer(ramp.coordinate()).number(ramp.low()).number(ramp.high());
            writeTree(out, ramp.left());
            writeTree(out, ramp.right());
        } else if (tree instanceof TreeTrend.Leaf leaf) {
            out.flag(false).number(leaf.value());
        }
    }

    private static TreeTrend.Tree readTree(WireReader in, int depth) {
        WireReader.require(depth < PlanCodec.MAX_DEPTH);
        return in.flag()
                ? new TreeTrend.Ramp(
                        in.integer(), in.number(), in.number(), readTree(in, depth + 1), readTree(in, depth + 1))
                : new TreeTrend.Leaf(in.number());
    }
}
