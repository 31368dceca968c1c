package localsvm.core.kernel;

import java.util.Arrays;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.simd.Simd;

/**
 * The kernel matrix of one region's rows. A row is computed when first asked for, so rows that never become support
 * vectors cost nothing, and its storage is reused when the kernel changes.
 */
public final class KernelMatrix implements Gram {

    private final Space space;
    private final Rows rows;
    private final float[][] matrix;
    private final boolean[] current;
    private final double[] diagonal;
    private double[] scales;
    private Points points;
    private Kernel kernel;

    public KernelMatrix(Space space, Rows rows, double[] scales, Kernel kernel) {
        this.space = space;
        this.rows = rows;
        this.scales = scales;
        this.kernel = kernel;
        points = new Points(space, scales, rows.values);
        matrix = new float[rows.size()][];
        current = new boolean[rows.size()];
        diagonal = new double[rows.size()];
        reset();
    }

    /** The bytes that a full matrix takes. */
    public static double bytes(double rows) {
        return Float.BYTES * rows * rows;
    }

    @Override
    public void use(double[] newScales, Kernel newKernel) {
        boolean rescaled = !Arrays.equals(scales, newScales);
        if (rescaled) {
            scales = newScales;
            points = new Points(space, scales, rows.values);
        }
        if (rescaled || !kernel.equals(newKernel)) {
            kernel = newKernel;
            reset();
        }
    }

    private void reset() {
        Arrays.fill(current, false);
        for (int i = 0; i < diagonal.length; i++) {
            diagonal[i] = kernel.type().radial() ? 1 : row(i)[i];
            if (!(diagonal[i] < Float.MAX_VALUE)) {
                throw new BadInputException("The " + kernel.type().key() + " kernel overflows on these features. "
                        + "Scale them, lower the degree, or use the laplacian kernel.");
            }
        }
    }

    @Override
    public int size() {
        return matrix.length;
    }

    public double diagonal(int i) {
        return diagonal[i];
    }

    public float[] row(int i) {
        if (!current[i]) {
            compute(i);
        }
        return matrix[i];
    }

    private void compute(int i) {
        if (matrix[i] == null) {
            matrix[i] = new float[padded()];
        }
        kernel.row(points, rows.values, i * rows.width, matrix[i]);
        current[i] = true;
    }

    @Override
    public float[] against(double[] query) {
        float[] values = new float[padded()];
        kernel.row(points, query, 0, values);
        return values;
    }

    @Override
    public double[] times(double[] alpha) {
        double[] product = new double[padded()];
        for (int i = 0; i < size(); i++) {
            if (alpha[i] != 0) {
                Simd.LOOPS.addScaled(row(i), alpha[i], product, product.length);
            }
        }
        return product;
    }
}
