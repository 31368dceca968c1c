package localsvm.core.solver;

/**
 * When a solve ends: at a duality gap G ≤ min(cap, tolerance · max(1, |shifted objective|)), or out of passes.
 *
 * @param certified whether G is confirmed on scores recomputed in double, as a final fit needs
 * @param checkCancelled called now and then; it throws to end the solve
 */
public record Stopping(double tolerance, double cap, int maxPasses, boolean certified, Runnable checkCancelled) {
    public static Stopping certified(double tolerance, int maxPasses) {
        return new Stopping(tolerance, Double.POSITIVE_INFINITY, maxPasses, true, () -> {});
    }

    /** The same with a tolerance so many times finer, for the passes that a solve has left over. */
    public Stopping finer(double times, Solution after) {
        return new Stopping(tolerance / times, cap, (int) (maxPasses - after.passes()), certified, checkCancelled);
    }

    /** The gap that is enough whatever the objective. */
    double leastGoal() {
        return Math.min(cap, tolerance);
    }
}
