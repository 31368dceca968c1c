package localsvm.core.global;

import java.io.Serializable;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import org.jspecify.annotations.Nullable;

/**
 * The global machine as the rest of the model sees it: an offset to each score, and each large category's effect as a
 * coordinate. Regions and
 * kernels belong to the plan, so the coordinates come from the machine as it was when the plan was made.
 *
 * @param refitted the machine that gives the offsets, if a refit has solved it again
 * @param share how much of the machine's score is the offset
 */
public record GlobalLevel(
        GlobalMachine planned, @Nullable GlobalMachine refitted, double share, List<Coordinate> coordinates)
        implements Serializable {

    /** One term of one output, less a centre and over a spread. */
    public record Coordinate(int output, int term, double centre, double spread) implements Serializable {
        public double at(GlobalMachine machine, int fit, float[] scaled, int at) {
            double value = machine.term(output, fit, term, scaled, at);
            return (float) Stats.clamp((value - centre) / spread, -1e15, 1e15);
        }
    }

    public GlobalMachine machine() {
        return refitted == null ? planned : refitted;
    }

    public GlobalLevel withShare(double newShare) {
        return new GlobalLevel(planned, refitted, newShare, coordinates);
    }

    public GlobalLevel withRefitted(GlobalMachine solved) {
        return new GlobalLevel(planned, solved, share, coordinates);
    }

    public List<MonotoneRule> rules() {
        return planned.kernels().get(0).rules();
    }

    /** Overwrites the offsets of mapped training rows with this level's. */
    public void setOffsets(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int at = i * rows.scaledWidth;
            int fit = planned.folds().fitOf(rows.scaled, at, rows.scaledWidth, rows.hash[i]);
            for (int output = 0; output < rows.offsets; output++) {
                rows.offset[i * rows.offsets + output] = share * machine().score(output, fit, rows.scaled, at);
            }
        }
    }

    /** The first offset that a new row would get at a mapped training row's point. */
    public double predictingOffset(Rows rows, int i) {
        return share * machine().score(0, CrossFitting.FULL, rows.scaled, i * rows.scaledWidth);
    }

    /** Writes one fit's coordinates and offsets at a scaled point, and hides the monotone numbers from the local level. */
    public void apply(int fit, float[] scaled, double[] point, int to, double[] offsets, int offsetAt) {
        for (int output = 0; output < planned.outputs(); output++) {
            offsets[offsetAt + output] = share * machine().score(output, fit, scaled, 0);
        }
        for (MonotoneRule rule : rules()) {
            point[rule.coordinate()] = 0;
        }
        for (int k = 0; k < coordinates.size(); k++) {
            point[to + k] = coordinates.get(k).at(planned, fit, scaled, 0);
        }
    }
}
