package localsvm.core.features;

import java.io.Serializable;
import java.util.List;

/** The log-odds of two classes, as a sum of small trees. */
public record TreeTrend(List<Tree> trees) implements Trend {
    /** A tree whose forks are ramps, not steps, so that predictions stay continuous. */
    public sealed interface Tree extends Serializable {
        double at(double[] scaled, int at);
    }

    public record Leaf(double value) implements Tree {
        @Override
        public double at(double[] scaled, int at) {
            return value;
        }
    }

    /** The left tree up to {@code low}, the right one from {@code high}, and a blend between. */
    public record Ramp(int coordinate, double low, double high, Tree left, Tree right) implements Tree {
        @Override
        public double at(double[] scaled, int at) {
            double x = scaled[at + coordinate];
            if (x <= low || x >= high) {
                return (x <= low ? left : right).at(scaled, at);
            }
            double share = (x - low) / (high - low);
            return (1 - share) * left.at(scaled, at) + share * right.at(scaled, at);
        }
    }

    @Override
    public double at(double[] scaled, int at) {
        double sum = 0;
        for (Tree tree : trees) {
            sum += tree.at(scaled, at);
        }
        return sum;
    }
}
