package localsvm.engine.fit;

import java.util.List;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.WireReader;
import localsvm.core.format.WireWriter;
import localsvm.core.model.RegionSummary;
import localsvm.core.tuning.HeldOut;

/**
 * What a training task tells the driver about one region.
 *
 * @param scales the region's own metric, from a bounded number of regions and otherwise empty
 */
record RegionReport(RegionSummary summary, HeldOut heldOut, double[] scales) {
    byte[] encode() {
        WireWriter out = new WireWriter();
        HeadCodec.write(out, summary);
        out.wholes(heldOut.hash())
                .numbers(heldOut.label())
                .numbers(heldOut.weight())
                .numbers(heldOut.share());
        return out.list(List.of(heldOut.scores()), WireWriter::numbers)
                .numbers(scales)
                .toBytes();
    }

    static RegionReport decode(byte[] bytes) {
        return WireReader.read(
                bytes,
                in -> new RegionReport(
                        HeadCodec.summary(in),
                        new HeldOut(
                                in.wholes(),
                                in.numbers(),
                                in.numbers(),
                                in.numbers(),
                                in.list(WireReader::numbers).toArray(new double[0][])),
                        in.numbers()));
    }
}
