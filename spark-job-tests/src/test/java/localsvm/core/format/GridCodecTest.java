package localsvm.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class GridCodecTest {
    private static int roundTrip(float[] points, int width) {
        WireWriter out = new WireWriter();
        GridCodec.write(out, points, width);
        assertThat(Stats.narrowed(WireReader.read(out.toBytes(), in -> GridCodec.read(in, width))))
                .containsExactly(points, within(0f));
        return out.toBytes().length;
    }

    @Property(tries = 200, seed = "1")
    void anyFloatsComeBack(@ForAll @Size(6) float[] points) {
        assertThat(roundTrip(points, 2)).isPositive();
    }

    @Test
    void pointsOnAGridTakeAByteEach() {
        assertThat(roundTrip(
                        Stats.narrowed(IntStream.range(0, 1_000)
                                .mapToDouble(k -> k * 37 % 256 / 64.0 - 3)
                                .toArray()),
                        2))
                .isLessThan(1_040);
    }
}
