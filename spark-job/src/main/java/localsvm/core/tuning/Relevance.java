package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.simd.Simd;
import localsvm.core.solver.Solution;

/** Measures how much machines on landmarks depend on each coordinate, by giving a row another row's value of it. */
final class Relevance {
    private static final int ROWS = 400;

    /** How far one round moves a scale towards what the machines ask for. */
    private static final double PACE = 0.35;

    private static final double MAX_FACTOR = 3;

    private final Space space;
    private final double[] scales;

    /** By coordinate: the squared changes of the scores, and the squared distances moved. */
    private final double[] change;

    private final double[] distance;

    Relevance(Space space, double[] scales) {
        this.space = space;
        this.scales = scales;
        change = new double[scales.length];
        distance = new double[scales.length];
    }

    void add(RegionData data, Candidate candidate, Solution[] solutions) {
        if (!(data.matrix instanceof LandmarkMatrix matrix)) {
            return;
        }
        matrix.use(candidate.scales(), candidate.kernel());
        List<double[]> coefficients = Arrays.stream(solutions)
                .map(solution -> matrix.features().coefficients(matrix.weights(solution.alpha())))
                .toList();
        Points landmarks = new Points(space, scales, Objects.requireNonNull(data.landmarks));
        float[] before = new float[landmarks.padded()];
        float[] after = new float[landmarks.padded()];
        Rows rows = data.rows;
        // The first rows are the landmarks themselves.
        for (int i = rows.size() - 1; i > Math.max(0, rows.size() - ROWS); i--) {
            double[] point = rows.row(i);
            candidate.kernel().row(landmarks, point, 0, before);
            for (int j = 0; j < point.length; j++) {
                double own = point[j];
                point[j] = rows.value(i - 1, j);
                if (point[j] != own) {
                    candidate.kernel().row(landmarks, point, 0, after);
                    Simd.LOOPS.addScaled(before, -1f, after, after.length);
                    for (double[] output : coefficients) {
                        change[j] += Math.pow(Scratch.get().dot(after, output), 2);
                    }
                    distance[j] += scales[j]
                            * scales[j]
                            * (j < space.numeric()
                                    ? Math.pow(point[j] - own, 2)
                                    : space.mismatch()[j - space.numeric()]);
                }
                point[j] = own;
            }
        }
    }

    /** The scales, larger where a unit of distance changes the scores more than elsewhere. */
    double[] scales() {
        double mean = Stats.sum(change) / Stats.sum(distance);
        double[] next = scales.clone();
        for (int j = 0; j < next.length; j++) {
            if (distance[j] > 0 && mean > 0) {
                next[j] *= Stats.clamp(Math.pow(change[j] / distance[j] / mean, PACE), 1 / MAX_FACTOR, MAX_FACTOR);
            }
        }
        return next;
    }
}
