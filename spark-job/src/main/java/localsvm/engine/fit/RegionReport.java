package localsvm.engine.fit;

import java.util.List;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.Manifest;
import localsvm.core.format.WireReader;
import localsvm.core.format.WireWriter;
import localsvm.core.model.RegionSummary;
import localsvm.core.tuning.HeldOut;

/**
 * What a training task tells the driver about one region.
 *
 * @param scales the region's own metric, from a bounded number of regions and otherwise empty
 */
record RegionReport(RegionSummary summary, HeldOut validation, HeldOut byFold, double[] scales) {
    byte[] encode() {
        WireWriter out = new WireWriter();
        HeadCodec.write(out, summary, Manifest.FORMAT_VERSION);
        for (HeldOut rows : List.of(validation, byFold)) {
            out.wholes(rows.hash())
                    .numbers(rows.label())
                    .numbers(rows.weight())
                    .numbers(rows.copies())
                    .numbers(rows.share())
                    .list(List.of(rows.scores()), WireWriter::numbers);
        }
        return out.numbers(scales).toBytes();
    }

    static RegionReport decode(byte[] bytes) {
        return WireReader.read(
                bytes,
                in -> new RegionReport(
                        HeadCodec.summary(in, Manifest.FORMAT_VERSION), heldOut(in), heldOut(in), in.numbers()));
    }

    private static HeldOut heldOut(WireReader in) {
        return new HeldOut(
                in.wholes(),
                in.numbers(),
                in.numbers(),
                in.numbers(),
                in.numbers(),
                in.list(WireReader::numbers).toArray(new double[0][]));
    }
}
