package localsvm.engine.rows;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One shard's shuffled blocks, read region by region in ascending order. */
public final class RoutedRows {
    private final Iterator<Tuple2<Long, byte[]>> blocks;
    private @Nullable Tuple2<Long, byte[]> ahead;

    public RoutedRows(Iterator<Tuple2<Long, byte[]>> blocks) {
        this.blocks = blocks;
        advance();
    }

    private void advance() {
        ahead = blocks.hasNext() ? blocks.next() : null;
    }

    /** The region's blocks as they were sent. What earlier regions left unread is skipped. */
    public Iterator<Rows> blocks(int region) {
        return Lazy.generate(() -> hasMore(region) ? take() : null);
    }

    /** The region's distinct rows, a bucket at a time, in hash order. */
    public Iterator<Rows> buckets(int region) {
        return Lazy.generate(() -> hasMore(region) ? takeBucket() : null);
    }

    private boolean hasMore(int region) {
        while (ahead != null && Shards.region(ahead._1()) < region) {
            advance();
        }
        return ahead != null && Shards.region(ahead._1()) == region;
    }

    private Rows take() {
        Rows block = RegionCodec.rows(Objects.requireNonNull(ahead)._2());
        advance();
        return block;
    }

    private Rows takeBucket() {
        long key = Objects.requireNonNull(ahead)._1();
        List<Rows> parts = new ArrayList<>();
        while (ahead != null && ahead._1() == key) {
            parts.add(take());
            // Many source blocks may each send a copy of one row, with its ids.
            if (parts.size() == 256) {
                parts = new ArrayList<>(
                        List.of(Rows.concat(parts.get(0).width, parts).merged()));
            }
        }
        return Rows.concat(parts.get(0).width, parts).merged();
    }
}
