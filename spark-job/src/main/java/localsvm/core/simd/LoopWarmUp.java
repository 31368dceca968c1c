package localsvm.core.simd;

import java.util.Arrays;

/**
 * Runs every loop on made-up numbers until the JIT has compiled it. Before that a vector loop is about a hundred times
 * slower, and in a fit it waits long for its turn, since the JIT takes first the code that runs most iterations a second.
 */
public final class LoopWarmUp {
    /** Those after a loop is compiled cost almost nothing. */
    private static final int ROUNDS = 16_000;

    private static final int LENGTH = 4 * Loops.TILE;
    private static final int WIDTH = 12;

    private final float[] tiles = halves(LENGTH * WIDTH);
    private final float[] x = halves(LENGTH);
    private final float[] y = new float[LENGTH];
    private final double[] wide = new double[LENGTH];
    private final float[] partial = new float[Loops.PARTIAL_SUMS];
    private final double[] widePartial = new double[Loops.PARTIAL_SUMS];
    private final float[][] matrix = new float[WIDTH][LENGTH];
    private final float[][] product = new float[WIDTH][LENGTH];
    private final int[] node = new int[Loops.TILE];
    private final double[] byNode = new double[2 * Loops.FITS];
    private final double[] byRow = new double[Loops.TILE * Loops.FITS];

    private LoopWarmUp() {}

    public static void run(Loops loops) {
        LoopWarmUp arrays = new LoopWarmUp();
        for (int round = 0; round < ROUNDS; round++) {
            arrays.callEach(loops, round);
        }
    }

    /** The counts vary, down to 0, since compiled code is thrown away when it meets a branch that was never taken. */
    private void callEach(Loops loops, int round) {
        int count = round % (WIDTH + 1);
        float[] mismatch = halves(round % 3 * (WIDTH - count) / 2);
        loops.squaredDistances(tiles, count, mismatch, x, 0, y, LENGTH);
        loops.decayOfRoot(y, 1, LENGTH);
        loops.addScaled(x, 1f, y, LENGTH);
        loops.addScaled(x, 1.0, wide, LENGTH);
        partial[0] = loops.dot(x, y, partial, LENGTH);
        widePartial[0] = loops.dot(x, wide, widePartial, LENGTH);
        node[0] = Math.min(0, loops.addScaledAndPick(x, 1f, y, x, x, x, LENGTH));
        loops.multiply(matrix, 1 + round % 7, matrix, count, product, 0, Loops.TILE);
        loops.combine(matrix, x, count, y, LENGTH);
        loops.interpolate(node, wide, wide, byNode, byRow, round % Loops.TILE);
        loops.distribute(node, wide, wide, byNode, byRow, round % Loops.TILE);
    }

    private static float[] halves(int length) {
        float[] halves = new float[length];
        Arrays.fill(halves, 0.5f);
        return halves;
    }
}
