package localsvm.core.region;

import java.util.Locale;
import localsvm.core.data.Stats;

/** How the regions that hold a point share it. The shares are then scaled to sum to 1. */
public enum Weighting {
    /** Falls smoothly across each band to 0 at the region's edge, so the prediction is continuous. */
    SMOOTH {
        @Override
        double share(double margin, double band) {
            if (band == 0) {
                return 1;
            }
            double t = Stats.clamp((band - margin) / (2 * band), 0, 1);
            return t * t * (3 - 2 * t);
        }
    },
    /** Equal for every region that holds the point. */
    UNIFORM {
        @Override
        double share(double margin, double band) {
            return 1;
        }
    },
    /** All to the region in whose own cell the point lies. */
    NEAREST {
        @Override
        double share(double margin, double band) {
            return margin <= 0 ? 1 : 0;
        }
    };

    /** The factor from one split, for a point {@code margin} ≤ {@code band} beyond it. It is positive at margin ≤ 0. */
    abstract double share(double margin, double band);

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Weighting of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT));
    }
}
