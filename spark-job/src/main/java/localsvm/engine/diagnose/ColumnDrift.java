package localsvm.engine.diagnose;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Readout;
import localsvm.core.profile.Histogram;
import localsvm.core.profile.Histograms;
import localsvm.core.profile.Psi;
import localsvm.core.profile.TrainingProfile;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** How new rows, which need no label, compare with the training rows in each column and in the score. */
public final class ColumnDrift {
    /** The name of the score among the columns. */
    public static final String SCORE = "(score)";

    private static final String COLUMNS =
            "name string, psi double, rawPsi double, missing double, trainingMissing double, unseen double, outOfRange double";

    private final TrainingProfile training;
    private final Counts counts;

    private record Counts(Histograms columns, @Nullable Histogram score) implements Serializable {
        Counts merge(Counts other) {
            return new Counts(
                    columns.merge(other.columns),
                    score == null || other.score == null ? null : score.merge(other.score));
        }
    }

    private ColumnDrift(TrainingProfile training, Counts counts) {
        this.training = training;
        this.counts = counts;
    }

    /** For feature vectors, in which a missing cell shows only if training had one in its column. */
    public static JavaRDD<Row> observed(Examples input) {
        return input.rows().map(row -> RowFactory.create(row.get(Examples.FEATURES), new BitSet()));
    }

    /** Of rows that hold their features, and the first feature of each column whose cell is missing. */
    public static ColumnDrift of(FittedModel model, SparkSession spark, JavaRDD<Row> observed) {
        TrainingProfile training = model.head().requireProfile("drift without labels");
        Readout readout = model.head().readout();
        Histogram score = training.score();
        Counts counts = Stages.named(
                spark,
                "compare the columns with training",
                () -> Transport.aggregate(
                        Scoring.scored(model, spark, observed, 0),
                        new Counts(training.columns().empty(), score == null ? null : new Histogram(score.bins())),
                        (total, pair) -> {
                            total.columns()
                                    .add(
                                            Scoring.values(pair._1().getAs(0)),
                                            0,
                                            pair._1().getAs(1),
                                            1);
                            if (total.score() != null) {
                                total.score().add(readout.watched(pair._2()), false, 1);
                            }
                        },
                        Counts::merge));
        if (counts.columns().rows() == 0) {
            throw new BadInputException("The data has no rows. Check its path and filters.");
        }
        return new ColumnDrift(training, counts);
    }

    public long rows() {
        return counts.columns().rows();
    }

    /** One record per column, and then the score's if the model has validation rows. psi is rawPsi less what chance can give. */
    public Records records() {
        List<@Nullable Object[]> records = new ArrayList<>();
        List<InputColumn> columns = training.columns().columns();
        for (int c = 0; c < columns.size(); c++) {
            records.add(record(
                    columns.get(c).name(),
                    training.columns().each().get(c),
                    counts.columns().each().get(c)));
        }
        if (training.score() != null && counts.score() != null) {
            records.add(record(SCORE, training.score(), counts.score()));
        }
        return new Records(COLUMNS, records);
    }

    private @Nullable Object[] record(String name, Histogram before, Histogram now) {
        Psi psi = Psi.of(before, now, training.columns().columns().size() + 1);
        boolean categorical = before.bins().categorical();
        return new @Nullable Object[] {
            name,
            psi.beyondChance(),
            psi.raw(),
            now.missingShare(),
            before.missingShare(),
            categorical ? now.unseenShare() : null,
            categorical ? null : now.outsideShare()
        };
    }
}
