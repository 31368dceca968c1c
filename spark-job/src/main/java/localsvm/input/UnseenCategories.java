package localsvm.input;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import localsvm.core.columns.Cells;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.AccumulatorV2;
import org.slf4j.LoggerFactory;

/** Warns in the driver's log, once per column, when tasks meet categories that training never saw. A transform is lazy, so that is when it runs. */
final class UnseenCategories extends AccumulatorV2<Map<String, String>, Map<String, String>> {
    private static final long serialVersionUID = 1L;

    private final Map<String, String> examples = new ConcurrentHashMap<>();
    /** False in the copies that tasks get. */
    private transient boolean warns;

    static UnseenCategories of(SparkSession spark) {
        UnseenCategories unseen = new UnseenCategories();
        unseen.warns = true;
        spark.sparkContext().register(unseen);
        return unseen;
    }

    @Override
    public void add(Map<String, String> found) {
        found.forEach((column, example) -> {
            if (examples.putIfAbsent(column, example) == null && warns) {
                LoggerFactory.getLogger("localsvm")
                        .warn(
                                "Column {} has categories unseen in training, such as {}. They get the prior.",
                                Cells.show(column),
                                example);
            }
        });
    }

    @Override
    public void merge(AccumulatorV2<Map<String, String>, Map<String, String>> other) {
        add(other.value());
    }

    @Override
    public Map<String, String> value() {
        return examples;
    }

    @Override
    public boolean isZero() {
        return examples.isEmpty();
    }

    @Override
    public void reset() {
        examples.clear();
    }

    @Override
    public UnseenCategories copy() {
        UnseenCategories copy = new UnseenCategories();
        copy.add(examples);
        return copy;
    }
}
