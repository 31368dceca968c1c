package localsvm.engine.fit;

import java.util.Locale;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.simd.Loops;
import localsvm.core.tuning.Planner;
import localsvm.engine.TaskMemory;
import org.apache.spark.sql.SparkSession;

/** How large a region may be: by the settings, and by the memory of one task. */
final class Capacity {
    /** A region is cut further once it is this many times its planned size. */
    private static final double SPLIT_AT = 1.5;
    /** Rows that no cut separates are sampled only past this many, however small the regions are. */
    private static final int MIN_CAP = 3_000;
    /** A task holds a region's rows about this many times over, in doubles. */
    private static final int ROW_COPIES = 4;

    private final double taskBytes;
    private final int width;
    private final int landmarks;

    /** @param regions about how many there are: fewer than the cores leave each task more memory */
    Capacity(SparkSession spark, Settings settings, int width, int regions) {
        landmarks = settings.landmarks();
        taskBytes = TaskMemory.bytes(spark, regions);
        this.width = width;
    }

    static double plannedRows(Settings settings) {
        return settings.get(Catalog.REGION_SIZE) * (1 + settings.get(Catalog.OVERLAP));
    }

    static double splitAt(Settings settings) {
        return SPLIT_AT * plannedRows(settings);
    }

    private double bytes(double rows) {
        return (landmarks > 0 ? Float.BYTES * rows * landmarks : KernelMatrix.bytes(rows))
                + rows * width * Double.BYTES * ROW_COPIES;
    }

    /** The most rows that a task can solve. */
    int maxRows() {
        if (landmarks > 0) {
            return (int) Math.min(Integer.MAX_VALUE, taskBytes / bytes(1));
        }
        double perRow = (double) width * Double.BYTES * ROW_COPIES / Float.BYTES;
        return (int) Math.min(
                Loops.INDEX_MASK - Loops.TILE, (Math.sqrt(perRow * perRow + 4 * taskBytes / Float.BYTES) - perRow) / 2);
    }

    /** The rows past which a region that cannot be cut keeps a sample. It does not depend on the cluster, if it fits. */
    int sampleAt(Settings settings, double plannedRows) {
        return (int) Math.min(
                maxRows(),
                Math.max(
                        MIN_CAP, 2 * Math.max(plannedRows, settings.has(Catalog.REGIONS) ? 0 : plannedRows(settings))));
    }

    void refuseLarger(double rows) {
        if (rows > maxRows()) {
            throw new BadInputException(Message.of(
                    String.format(
                            Locale.ROOT,
                            "A region of %,.0f rows and %,d features needs %,.0f MB, but a task has %,.0f MB, enough for %,d rows. ",
                            rows,
                            width,
                            bytes(rows) / 0x1p20,
                            taskBytes / 0x1p20,
                            maxRows()),
                    "Lower ",
                    Catalog.REGION_SIZE.option(),
                    " or ",
                    Catalog.OVERLAP.option(),
                    ", raise ",
                    Catalog.REGIONS.option(),
                    ", or give the executors more memory."));
        }
    }

    /** Refuses, before any long work, regions that the data cannot fill or that would not fit a task. */
    static void refuseUnfit(SparkSession spark, Settings settings, int width, double distinct) {
        int regions = regions(settings, distinct);
        if (regions > distinct) {
            throw new BadInputException(Message.of(
                    Catalog.REGIONS.option(),
                    String.format(
                            Locale.ROOT,
                            " is %,d, but the data has only %,.0f distinct rows. Ask for fewer.",
                            regions,
                            distinct)));
        }
        new Capacity(spark, settings, width, regions).refuseLarger(meanRows(settings, distinct));
    }

    /** The rows past which a region keeps a sample. */
    static int maxRegionRows(SparkSession spark, Settings settings, int width, double distinct) {
        return new Capacity(spark, settings, width, regions(settings, distinct))
                .sampleAt(settings, meanRows(settings, distinct));
    }

    private static int regions(Settings settings, double distinct) {
        return settings.find(Catalog.REGIONS).orElseGet(() -> Planner.regionsFor(settings, distinct));
    }

    private static double meanRows(Settings settings, double distinct) {
        return Math.min(distinct, distinct / regions(settings, distinct) * (1 + settings.get(Catalog.OVERLAP)));
    }
}
