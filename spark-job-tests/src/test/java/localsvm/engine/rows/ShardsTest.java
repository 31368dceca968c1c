package localsvm.engine.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardsTest {
    @Test
    void costlyRegionsGetATaskEachAndCheapOnesShare() {
        // A region of 3,000 rows costs about as much as 26 of 500.
        long[] rows = IntStream.range(0, 104)
                .mapToLong(region -> region < 4 ? 3_000 : 500)
                .toArray();

        Shards shards = Shards.pack(rows, 8, 2);

        assertThat(IntStream.range(0, 4).mapToObj(region -> shards.regions(shards.shardOf(region))))
                .allMatch(regions -> regions.length == 1);
        assertThat(shards.regions(shards.shardOf(4))).hasSizeGreaterThan(10);
        assertThat(IntStream.range(0, shards.numPartitions()).flatMap(shard -> IntStream.of(shards.regions(shard))))
                .containsExactlyElementsOf(
                        IntStream.range(0, rows.length).boxed().toList());
    }
}
