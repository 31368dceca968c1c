package localsvm.engine.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class WideRowsTest extends EngineSuite {
    private static final int WIDTH = 4_500;
    private static final int SAMPLE_ROWS = 1_000;
    private static final int PARTITIONS = 4;

    /** Room for the sample of 36 MB, but not for one from each partition. */
    @Override
    public SparkConf conf() {
        return super.conf().set("spark.driver.maxResultSize", "60m");
    }

    @Test
    void onlyTheRowsThatStayInTheSampleReachTheDriver() {
        Points wide = i -> RowFactory.create(
                Vectors.dense(IntStream.range(0, WIDTH)
                        .mapToDouble(j -> Points.draw(i, j))
                        .toArray()),
                Points.draw(i, WIDTH));
        Examples examples = wide.examples(spark(), PARTITIONS * SAMPLE_ROWS, PARTITIONS);
        JavaRDD<Rows> blocks = Blocks.of(examples.rows(), WIDTH, 0);

        Survey survey = Survey.of(examples, blocks, WIDTH, SAMPLE_ROWS, TaskType.REGRESSION);

        long[] smallestHashes = blocks.map(block -> block.hash).collect().stream()
                .flatMapToLong(Arrays::stream)
                .sorted()
                .limit(SAMPLE_ROWS)
                .toArray();
        assertThat(survey.sample().hash).isEqualTo(smallestHashes);
        assertThat(survey.rows()).isEqualTo(PARTITIONS * SAMPLE_ROWS);
    }
}
