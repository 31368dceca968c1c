package localsvm.core.global;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The axes of some terms. A number has the same knots in all its pairs, so a point is placed among them only once. */
final class SharedAxes implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Axis[] distinct;

    /** By term, which of those its own axes are. */
    private final int[][] byTerm;

    private record Key(int coordinate, Axis.@Nullable Difference difference, DoubleBuffer knots) {}

    SharedAxes(List<Term> terms) {
        List<Axis> found = new ArrayList<>();
        Map<Key, Integer> numbers = new HashMap<>();
        byTerm = terms.stream()
                .map(term -> Arrays.stream(term.axes())
                        .mapToInt(axis -> numbers.computeIfAbsent(
                                new Key(axis.coordinate(), axis.difference(), DoubleBuffer.wrap(axis.knots())), key -> {
                                    found.add(axis);
                                    return found.size() - 1;
                                }))
                        .toArray())
                .toArray(int[][]::new);
        distinct = found.toArray(new Axis[0]);
    }

    /** Where a scaled point lies on each distinct axis. */
    float[] positions(float[] scaled, int at) {
        float[] positions = new float[distinct.length];
        for (int a = 0; a < positions.length; a++) {
            positions[a] = distinct[a].position(scaled, at);
        }
        return positions;
    }

    /** Of those, the position on one axis of a term, or 0 if the term has fewer. */
    float on(int term, int axis, float[] positions) {
        return axis < byTerm[term].length ? positions[byTerm[term][axis]] : 0;
    }
}
