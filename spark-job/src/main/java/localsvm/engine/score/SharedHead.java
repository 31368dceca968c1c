package localsvm.engine.score;

import java.io.Serializable;
import localsvm.core.format.HeadCodec;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.ModelHead;
import localsvm.core.reasons.Shapley;
import localsvm.core.robustness.Certifier;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A model's head, in the form that is broadcast. Each JVM decodes it once, and builds what it is asked for once. */
final class SharedHead implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;
    private transient @Nullable ModelHead head;
    private transient @Nullable Certifier certifier;
    private transient @Nullable Shapley shapley;

    private SharedHead(ModelHead head) {
        this.head = head;
        bytes = HeadCodec.encode(head);
    }

    static Shared<SharedHead> of(FittedModel model, SparkSession spark) {
        return Shared.of(spark, new SharedHead(model.head()));
    }

    synchronized ModelHead head() {
        if (head == null) {
            head = HeadCodec.decode(bytes);
        }
        return head;
    }

    synchronized Certifier certifier() {
        if (certifier == null) {
            certifier = new Certifier(head());
        }
        return certifier;
    }

    synchronized Shapley shapley(ComposedPredictor predictor) {
        if (shapley == null) {
            shapley = new Shapley(head(), predictor);
        }
        return shapley;
    }
}
