package localsvm.core.data;

import java.util.Arrays;
import java.util.List;

/**
 * Keeps at most a fixed number of a stream of distinct rows. Past the limit it is a priority sample (Duffield, Lund and
 * Thorup): heavy rows stay as they are, and the light ones that stay are reweighted to stand for those that go.
 */
public final class PrioritySample {
    private static final long SALT = 0x5eed;

    private final int limit;
    private Rows kept;
    private double threshold;

    public PrioritySample(int width, int limit) {
        this.limit = limit;
        kept = new Rows(0, width);
    }

    /** Adds merged rows, none of which an earlier call held. */
    public void add(Rows distinct) {
        kept = kept.size() == 0
                ? distinct
                : Rows.concat(kept.width, List.of(kept, distinct)).merged();
        if (kept.size() > limit) {
            double[] priority = new double[kept.size()];
            Arrays.setAll(priority, i -> kept.weight[i] / Hashing.uniform(kept.hash[i], SALT));
            double cut = Stats.smallest(priority.clone(), priority.length, priority.length - limit - 1);
            threshold = Math.max(threshold, cut);
            kept = kept.filter(i -> priority[i] > cut);
        }
    }

    public boolean sampled() {
        return threshold > 0;
    }

    public Rows rows() {
        if (!sampled()) {
            return kept;
        }
        Rows reweighted = kept.filter(i -> true);
        for (int i = 0; i < kept.size(); i++) {
            reweighted.reweigh(i, Math.max(kept.weight[i], threshold));
        }
        return reweighted;
    }
}
