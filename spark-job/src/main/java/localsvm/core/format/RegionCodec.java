package localsvm.core.format;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.NoiseMap;
import localsvm.core.model.RegionPlan;
import localsvm.core.simd.Loops;

/** One region's machine, and its rows, as bytes. */
public final class RegionCodec {
    /** Stands before the kernel's name in a compact machine, whose points are on a grid and whose coefficients are floats. */
    private static final String COMPACT = "compact ";

    /** A row's label, weight, heaviest case, copies and hash, and a short id. */
    private static final int OTHER_ROW_BYTES = 56;

    private RegionCodec() {}

    public static byte[] encode(LocalMachine machine) {
        return encode(machine, false);
    }

    public static byte[] encode(LocalMachine machine, boolean compact) {
        RegionPlan plan = machine.plan();
        Kernel kernel = plan.kernel();
        WireWriter out = new WireWriter()
                .text((compact ? COMPACT : "") + kernel.type().key())
                .number(kernel.gamma())
                .integer(kernel.degree())
                .number(kernel.coef0());
        PlanCodec.write(out.numbers(plan.scales()).numbers(plan.lambdas()).numbers(plan.shifts()), plan.labelScale());
        out.number(plan.validationLoss()).number(plan.unbudgetedLoss());
        out.optional(plan.noise(), (o, noise) -> o.coordinates(noise.anchors()).numbers(noise.levels()));
        // Arrays are equal by identity, so outputs that share one are stored once.
        List<double[]> distinct =
                Arrays.stream(machine.coefficients()).distinct().toList();
        if (compact) {
            GridCodec.write(out, machine.vectors(), plan.scales().length);
        } else {
            out.integers(machine.supportRows()).floats(machine.vectors());
        }
        BiConsumer<WireWriter, double[]> numbers = compact ? WireWriter::coordinates : WireWriter::numbers;
        return out.list(distinct, (o, alpha) -> numbers.accept(o, Arrays.copyOf(alpha, machine.supportRows().length)))
                .integers(Arrays.stream(machine.coefficients())
                        .mapToInt(distinct::indexOf)
                        .toArray())
                .toBytes();
    }

    public static LocalMachine machine(byte[] bytes, Space space) {
        return WireReader.read(bytes, in -> {
            String name = in.text();
            boolean compact = name.startsWith(COMPACT);
            Kernel kernel = new Kernel(
                    KernelType.of(name.substring(compact ? COMPACT.length() : 0)),
                    in.number(),
                    in.integer(),
                    in.number());
            double[] scales = in.numbers();
            double[] lambdas = in.numbers();
            double[] shifts = in.numbers();
            LabelScale labelScale = PlanCodec.labelScale(in);
            double validationLoss = in.number();
            double unbudgetedLoss = in.number();
            NoiseMap noise = in.optional(i -> new NoiseMap(i.coordinates(), i.numbers()));
            int[] positions = compact ? null : in.integers();
            double[] vectors = compact ? GridCodec.read(in, space.width()) : in.coordinates();
            int[] support = positions != null
                    ? positions
                    : IntStream.range(0, vectors.length / space.width())
                            .map(k -> LocalMachine.LANDMARK)
                            .toArray();
            boolean onLandmarks = support.length > 0 && support[0] == LocalMachine.LANDMARK;
            RegionPlan plan = new RegionPlan(
                    kernel,
                    scales,
                    lambdas,
                    shifts,
                    labelScale,
                    validationLoss,
                    unbudgetedLoss,
                    noise,
                    onLandmarks ? vectors : null);
            WireReader.require(
                    vectors.length == (long) support.length * space.width() && plan.scales().length == space.width());
            WireReader.require(plan.shifts().length == plan.lambdas().length);
            List<double[]> distinct = in.list(i -> {
                double[] alpha = compact ? i.coordinates() : i.numbers();
                WireReader.require(alpha.length == support.length);
                return Arrays.copyOf(alpha, Loops.padded(alpha.length));
            });
            return new LocalMachine(
                    space,
                    plan,
                    support,
                    vectors,
                    Arrays.stream(in.integers()).mapToObj(distinct::get).toArray(double[][]::new));
        });
    }

    /** Mapped rows: their coordinates are stored as floats. */
    public static byte[] encode(Rows rows) {
        return (rows.scaledWidth == 0 ? fields(rows) : fields(rows).floats(rows.scaled)).toBytes();
    }

    /** The same for a shuffle, with what only training reads. */
    public static byte[] forTraining(Rows rows) {
        return fields(rows).floats(rows.scaled).floats(rows.heaviest).toBytes();
    }

    private static WireWriter fields(Rows rows) {
        WireWriter out = new WireWriter(Float.BYTES * ((long) rows.values.length + rows.scaled.length)
                        + (long) Double.BYTES * rows.offset.length
                        + OTHER_ROW_BYTES * (rows.size() + 1L))
                .integer(rows.width)
                .coordinates(rows.values);
        out.numbers(rows.label)
                .numbers(rows.offset)
                .numbers(rows.weight)
                .wholes(rows.copies)
                .wholes(rows.hash);
        for (String[] ids : rows.ids) {
            out.integer(ids.length);
            for (String id : ids) {
                out.text(id);
            }
        }
        return out;
    }

    public static Rows rows(byte[] bytes) {
        return WireReader.read(bytes, in -> {
            int width = in.integer();
            double[] values = in.coordinates();
            double[] label = in.numbers();
            WireReader.require(values.length == (long) label.length * width);
            double[] offset = in.numbers();
            double[] weight = in.numbers();
            long[] copies = in.wholes();
            long[] hash = in.wholes();
            String[][] ids = new String[label.length][];
            Arrays.setAll(ids, i -> in.list(WireReader::text).toArray(Rows.NO_IDS));
            WireReader.require(weight.length == copies.length);
            float[] scaled = in.hasMore() ? in.floats() : new float[0];
            float[] heaviest = in.hasMore()
                    ? in.floats()
                    : Stats.narrowed(IntStream.range(0, weight.length)
                            .mapToDouble(i -> weight[i] / (double) copies[i])
                            .toArray());
            Rows rows = new Rows(width, values, label, offset, weight, heaviest, copies, hash, scaled);
            System.arraycopy(ids, 0, rows.ids, 0, ids.length);
            return rows;
        });
    }
}
