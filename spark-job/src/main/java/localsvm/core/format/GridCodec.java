package localsvm.core.format;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.simd.Loops;

/** Points whose coordinates are multiples of a power of two, as a compact model's landmarks are, in a byte or two each. It loses nothing. */
final class GridCodec {
    private static final int MAX_BYTES = 3;

    private GridCodec() {}

    /** For each coordinate: its least value, its step, and each point's number of steps. With too many steps, its floats. */
    static void write(WireWriter out, float[] points, int width) {
        int count = points.length / width;
        out.integer(count);
        for (int j = 0; j < width; j++) {
            int coordinate = j;
            double[] values = IntStream.range(0, count)
                    .mapToDouble(k -> points[k * width + coordinate])
                    .toArray();
            double least = Arrays.stream(values).min().orElse(0);
            double step = Arrays.stream(values)
                    .filter(value -> value != 0)
                    .map(GridCodec::lowestBit)
                    .min()
                    .orElse(1);
            double steps = (Arrays.stream(values).max().orElse(0) - least) / step;
            int bytes = IntStream.rangeClosed(0, MAX_BYTES)
                    .filter(size -> steps < 1L << (Byte.SIZE * size))
                    .findFirst()
                    .orElse(Float.BYTES);
            out.tag(bytes);
            if (bytes > MAX_BYTES) {
                out.coordinates(values);
                continue;
            }
            out.floats(new float[] {(float) least, (float) step});
            for (double value : values) {
                for (int k = 0; k < bytes; k++) {
                    out.tag((int) ((value - least) / step) >> (Byte.SIZE * k));
                }
            }
        }
    }

    private static double lowestBit(double value) {
        return Math.ulp(value) * Long.lowestOneBit(Double.doubleToLongBits(value) | 1L << 52);
    }

    static double[] read(WireReader in, int width) {
        int count = in.integer();
        WireReader.require(count >= 0 && count <= Loops.INDEX_MASK);
        double[] points = new double[Math.multiplyExact(count, width)];
        for (int j = 0; j < width; j++) {
            int bytes = in.tag();
            double[] floats = in.coordinates();
            WireReader.require(bytes >= 0 && floats.length == (bytes > MAX_BYTES ? count : 2));
            for (int i = 0; i < count; i++) {
                int steps = 0;
                for (int k = 0; k < bytes && bytes <= MAX_BYTES; k++) {
                    steps |= (in.tag() & 0xff) << (Byte.SIZE * k);
                }
                points[i * width + j] = bytes > MAX_BYTES ? floats[i] : floats[0] + steps * floats[1];
            }
        }
        return points;
    }
}
