package localsvm.core.format;

import java.util.List;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.Calibration;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import localsvm.core.model.Validation;

/** A {@link ModelHead} as bytes. */
public final class HeadCodec {
    private HeadCodec() {}

    public static byte[] encode(ModelHead head) {
        Calibration calibration = head.calibration();
        int version = head.plan().formatVersion();
        WireWriter out = new WireWriter()
                .bytes(PlanCodec.encode(head.plan()))
                .number(calibration.slope())
                .numbers(calibration.bias())
                .number(calibration.intervalFactor());
        if (version > 1) {
            out.numbers(calibration.quantileShifts())
                    .number(calibration.totalFactor())
                    .number(calibration.floor());
        }
        out.list(head.regions(), (o, region) -> write(o, region, version))
                .numbers(head.importances())
                .optional(head.columns(), WireWriter::text)
                .whole(head.rows())
                .number(head.labelRange())
                .texts(head.provenance());
        return (version > 1
                        ? out.optional(head.validation(), HeadCodec::write)
                                .optional(head.profile(), ProfileCodec::write)
                        : out)
                .toBytes();
    }

    public static ModelHead decode(byte[] bytes) {
        return WireReader.read(bytes, in -> {
            Plan plan = PlanCodec.decode(in.bytes());
            int version = plan.formatVersion();
            return new ModelHead(
                    plan,
                    version > 1
                            ? new Calibration(
                                    in.number(), in.numbers(), in.number(), in.numbers(), in.number(), in.number())
                            : new Calibration(in.number(), in.numbers(), in.number(), new double[0]),
                    in.list(i -> summary(i, version)),
                    in.numbers(),
                    in.optional(WireReader::text),
                    in.whole(),
                    in.number(),
                    in.texts(),
                    version > 1 ? in.optional(HeadCodec::validation) : null,
                    version > 1
                            ? in.optional(
                                    i -> ProfileCodec.read(i, plan.features().scaler()))
                            : null);
        });
    }

    private static void write(WireWriter out, Validation validation) {
        out.integer(validation.rows())
                .text(validation.measure())
                .number(validation.loss())
                .number(validation.constantLoss())
                .number(validation.standardError());
        out.number(validation.totalRatio())
                .number(validation.totalError())
                .number(validation.typicalError())
                .number(validation.typicalShift())
                .list(validation.certified(), WireWriter::number);
    }

    private static Validation validation(WireReader in) {
        return new Validation(
                in.integer(),
                in.text(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.list(WireReader::number));
    }

    public static void write(WireWriter out, RegionSummary region, int version) {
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
        if (version > 1) {
            out.list(region.offsetCurvature(), WireWriter::number);
        }
    }

    public static RegionSummary summary(WireReader in, int version) {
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
                in.whole(),
                version > 1 ? in.list(WireReader::number) : List.of());
    }
}
