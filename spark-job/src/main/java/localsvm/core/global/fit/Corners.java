package localsvm.core.global.fit;

/** For each corner of a row's patch of one term's grid: the node, and the row's share in it. */
record Corners(int[][] node, float[][] share) {
    Corners times(double[] amount) {
        float[][] weighted = new float[share.length][amount.length];
        for (int corner = 0; corner < share.length; corner++) {
            for (int i = 0; i < amount.length; i++) {
                weighted[corner][i] = (float) (share[corner][i] * amount[i]);
            }
        }
        return new Corners(node, weighted);
    }

    /** Adds the products of the two terms' shares to their sums by pair of nodes. */
    void addCrossed(Corners other, float[][] sums) {
        for (int a = 0; a < node.length; a++) {
            if (other.node.length == 1) {
                cross(node[a], share[a], other.node[0], other.share[0], sums);
            }
            for (int b = 1; b < other.node.length; b += 2) {
                crossTwo(node[a], share[a], other.node[b - 1], other.share[b - 1], other.share[b], sums);
            }
        }
    }

    private static void cross(int[] left, float[] leftShare, int[] right, float[] rightShare, float[][] sums) {
        for (int i = 0; i < left.length; i++) {
            sums[left[i]][right[i]] += leftShare[i] * rightShare[i];
        }
    }

    /** With a node and the one after it. */
    private static void crossTwo(
            int[] left, float[] leftShare, int[] right, float[] rightShare, float[] nextShare, float[][] sums) {
        for (int i = 0; i < left.length; i++) {
            float[] row = sums[left[i]];
            row[right[i]] += leftShare[i] * rightShare[i];
            row[right[i] + 1] += leftShare[i] * nextShare[i];
        }
    }
}
