package localsvm.core.format;

import localsvm.core.kernel.KernelType;
import localsvm.core.model.Calibration;
import localsvm.core.model.ModelHead;
import localsvm.core.model.RegionSummary;

/** A {@link ModelHead} as bytes. */
public final class HeadCodec {
    private HeadCodec() {}

    public static byte[] encode(ModelHead head) {
        Calibration calibration = head.calibration();
        return new WireWriter()
                .bytes(PlanCodec.encode(head.plan()))
                .number(calibration.slope())
                .numbers(calibration.bias())
                .number(calibration.intervalFactor())
                .list(head.regions(), HeadCodec::write)
                .numbers(head.importances())
                .optional(head.columns(), WireWriter::text)
                .whole(head.rows())
                .number(head.labelRange())
                .texts(head.provenance())
                .toBytes();
    }

    public static ModelHead decode(byte[] bytes) {
        return WireReader.read(
                bytes,
                in -> new ModelHead(
                        PlanCodec.decode(in.bytes()),
                        new Calibration(in.number(), in.numbers(), in.number()),
                        in.list(HeadCodec::summary),
                        in.numbers(),
                        in.optional(WireReader::text),
                        in.whole(),
                        in.number(),
                        in.texts()));
    }

    public static void write(WireWriter out, RegionSummary region) {
        out.integer(region.id())
                .whole(region.rows())
                .integer(region.distinctRows())
                .number(region.weight())
                .integer(region.supportVectors())
                .text(region.kernel().key());
        out.number(region.gamma())
                .number(region.lambda())
                .number(region.labelScale())
                .number(region.rkhsNorm())
                .number(region.quantileSensitivity());
        out.number(region.validationLoss()).number(region.unbudgetedLoss()).number(region.dualityGap());
        out.flag(region.converged()).flag(region.sampled()).flag(region.simd()).whole(region.machineBytes());
    }

    public static RegionSummary summary(WireReader in) {
        return new RegionSummary(
                in.integer(),
                in.whole(),
                in.integer(),
                in.number(),
                in.integer(),
                KernelType.of(in.text()),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.flag(),
                in.flag(),
                in.flag(),
                in.whole());
    }
}
