package localsvm.core.format;

import java.util.List;
import localsvm.core.columns.InputColumn;
import localsvm.core.features.Scaler;
import localsvm.core.profile.Bins;
import localsvm.core.profile.Histogram;
import localsvm.core.profile.Histograms;
import localsvm.core.profile.Novelty;
import localsvm.core.profile.TrainingProfile;

/** A {@link TrainingProfile} as bytes. */
final class ProfileCodec {
    private ProfileCodec() {}

    static void write(WireWriter out, TrainingProfile profile) {
        Novelty novelty = profile.novelty();
        out.list(
                profile.columns().columns(),
                (o, column) -> o.text(column.name())
                        .text(column.kind().name())
                        .integer(column.first())
                        .integer(column.count())
                        .flag(column.indicator())
                        .integer(column.missingLevel()));
        out.list(profile.columns().each(), ProfileCodec::write)
                .list(List.of(profile.background()), WireWriter::numbers);
        out.numbers(novelty.scaler().centre())
                .numbers(novelty.scaler().scale())
                .coordinates(novelty.centres())
                .floats(novelty.heldOut());
        out.optional(profile.score(), ProfileCodec::write)
                .list(List.of(profile.calibration()), WireWriter::numbers)
                .list(profile.warnings(), WireWriter::text);
    }

    /** @param order the plan's scaler, whose order of features the novelty shares */
    static TrainingProfile read(WireReader in, Scaler order) {
        Histograms columns = new Histograms(
                in.list(i -> new InputColumn(
                        i.text(), InputColumn.Kind.valueOf(i.text()), i.integer(), i.integer(), i.flag(), i.integer())),
                in.list(ProfileCodec::histogram));
        return new TrainingProfile(
                columns,
                PlanCodec.matrix(in),
                new Novelty(
                        new Scaler(order.source(), in.numbers(), in.numbers(), order.levels()),
                        in.coordinates(),
                        in.floats(),
                        columns),
                in.optional(ProfileCodec::histogram),
                PlanCodec.matrix(in),
                in.list(WireReader::text));
    }

    private static void write(WireWriter out, Histogram histogram) {
        Bins bins = histogram.bins();
        out.flag(bins.categorical())
                .numbers(bins.cuts())
                .number(bins.low())
                .number(bins.high())
                .number(bins.unseenShare())
                .wholes(histogram.counts());
    }

    private static Histogram histogram(WireReader in) {
        return new Histogram(new Bins(in.flag(), in.numbers(), in.number(), in.number(), in.number()), in.wholes());
    }
}
