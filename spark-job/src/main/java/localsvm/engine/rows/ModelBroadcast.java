package localsvm.engine.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Space;
import localsvm.core.format.PlanCodec;
import localsvm.core.format.RegionCodec;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.Plan;
import localsvm.transport.Shared;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A plan, and perhaps all the machines, in the form that is broadcast. Each JVM decodes it once. */
public final class ModelBroadcast implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] planBytes;
    private final byte[][] machines;
    private transient volatile @Nullable Plan plan;
    private transient volatile @Nullable ComposedPredictor predictor;

    public ModelBroadcast(Plan plan, List<byte[]> machines) {
        this.planBytes = PlanCodec.encode(plan);
        this.machines = machines.toArray(new byte[0][]);
        this.plan = plan;
    }

    public static Shared<ModelBroadcast> broadcast(SparkSession spark, Plan plan) {
        return Shared.of(spark, new ModelBroadcast(plan, List.of()));
    }

    public Plan plan() {
        Plan decoded = plan;
        if (decoded == null) {
            decoded = PlanCodec.decode(planBytes);
            plan = decoded;
        }
        return decoded;
    }

    public ComposedPredictor predictor() {
        ComposedPredictor decoded = predictor;
        return decoded != null ? decoded : decodePredictor();
    }

    private synchronized ComposedPredictor decodePredictor() {
        ComposedPredictor decoded = predictor;
        if (decoded == null) {
            Space space = plan().space();
            decoded = new ComposedPredictor(
                    plan(),
                    Arrays.stream(machines)
                            .map(bytes -> RegionCodec.machine(bytes, space))
                            .toList());
            predictor = decoded;
        }
        return decoded;
    }
}
