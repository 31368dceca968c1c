package localsvm.engine;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** How much heap one task can count on. */
public final class TaskMemory {
    private static final double USABLE = 0.75;

    private TaskMemory() {}

    /** The heap of an executor. */
    public static long heap(SparkSession spark) {
        SparkContext context = spark.sparkContext();
        return context.isLocal()
                ? Runtime.getRuntime().maxMemory()
                : context.getConf().getSizeAsMb("spark.executor.memory", "1g") << 20;
    }

    /** One task's share of it. With fewer tasks than slots, each has more. */
    public static double bytes(SparkSession spark, int tasks) {
        SparkContext context = spark.sparkContext();
        SparkConf conf = context.getConf();
        int cores = context.isLocal() ? context.defaultParallelism() : conf.getInt("spark.executor.cores", 1);
        double slots = Math.floor(cores / conf.getDouble("spark.task.cpus", 1));
        return USABLE * heap(spark) / Math.max(1, Math.min(tasks, slots));
    }

    /** What a user raises to get more. */
    public static String setting(SparkSession spark) {
        return spark.sparkContext().isLocal()
                ? "the driver's memory (LOCALSVM_MEMORY or spark.driver.memory)"
                : "spark.executor.memory";
    }
}
