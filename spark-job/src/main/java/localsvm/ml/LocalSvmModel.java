package localsvm.ml;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.data.Message;
import localsvm.core.model.TestMetrics;
import localsvm.core.model.Validation;
import localsvm.core.robustness.Certificate;
import localsvm.engine.diagnose.ColumnDrift;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.diagnose.Effects;
import localsvm.engine.diagnose.Explanation;
import localsvm.engine.diagnose.Influence;
import localsvm.engine.diagnose.Outliers;
import localsvm.engine.diagnose.Records;
import localsvm.engine.diagnose.Reports;
import localsvm.engine.score.CertificateColumns;
import localsvm.engine.score.ReasonColumns;
import localsvm.engine.score.Scoring;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * What both kinds of model offer beyond {@code transform}. A method that takes data takes a DataFrame with the features
 * column or, if the model was trained through a column encoding, the raw table.
 */
public sealed interface LocalSvmModel extends LocalSvmParams, MLWritable
        permits LocalSvmClassificationModel, LocalSvmRegressionModel {
    String getFeaturesCol();

    String getLabelCol();

    /** The bounds, with maxbias at a contamination of 0.01. */
    default Robustness robustness() {
        return robustness(Certificate.DEFAULT_CONTAMINATION);
    }

    default Robustness robustness(double contamination) {
        return new Robustness(Certificate.of(ModelStages.fitted(this).head(), contamination));
    }

    /**
     * As {@code transform}, plus maxShift, the most that one added training row moves this prediction, and for a classifier
     * rowsToFlip, the fewest added rows that might change this decision.
     */
    default Dataset<Row> certify(Dataset<?> input) {
        return ModelStages.transformAdding(
                this, input, rows -> CertificateColumns.of(ModelStages.fitted(this), rows.spark(), rows.features()));
    }

    /**
     * As {@code transform}, plus contribution_&lt;column&gt; for each input column and contribution_base, which sum to the raw
     * score, and contributionError, the largest standard error among them.
     */
    default Dataset<Row> contributions(Dataset<?> input) {
        return contributions(input, 0, 0);
    }

    /** The same, from so many orders of the columns, or the default number for 0. */
    default Dataset<Row> contributions(Dataset<?> input, int permutations, long seed) {
        return ModelStages.transformAdding(
                this, input, rows -> ReasonColumns.contributions(ModelStages.fitted(this), rows, permutations, seed));
    }

    /** As {@code transform}, plus novelty: the share of held-out training rows that are less unusual than this one. */
    default Dataset<Row> novelty(Dataset<?> input) {
        return ModelStages.transformAdding(this, input, rows -> ReasonColumns.novelty(ModelStages.fitted(this), rows));
    }

    /** Each column's partial dependence over the rows: column, value, effect, rows, and class if over two. */
    default Dataset<Row> effects(Dataset<?> input) {
        return Effects.of(ModelStages.fitted(this), ModelInput.unlabelled(this, input))
                .frame(input.sparkSession());
    }

    /** Each column, and then the score, against training: name, psi, rawPsi, missing, trainingMissing, unseen, outOfRange. */
    default Dataset<Row> columnDrift(Dataset<?> input) {
        return ColumnDrift.of(ModelStages.fitted(this), input.sparkSession(), ModelInput.observed(this, input))
                .records()
                .frame(input.sparkSession());
    }

    /** The figures that {@code train} prints for the validation rows, by name; none after a refit or with very few rows. */
    default Map<String, Double> validation() {
        Validation validation = ModelStages.fitted(this).head().validation();
        return validation == null ? Map.of() : validation.values();
    }

    /** One row per region, with the columns that {@code inspect} prints. */
    default Dataset<Row> regions() {
        return Records.ofRegions(ModelStages.fitted(this).head()).frame(SparkSession.active());
    }

    /** Each feature's share of what the model looks at. */
    default Vector featureImportances() {
        return Vectors.dense(ModelStages.fitted(this).head().importances().clone());
    }

    /** The same by name, the most important first: the columns feature and importance. */
    default Dataset<Row> importances() {
        return Records.ofImportances(ModelStages.fitted(this).head()).frame(SparkSession.active());
    }

    /** Test metrics by name, as {@code evaluate} prints them; NaN for one that is not defined. */
    default Map<String, Double> evaluate(Dataset<?> labelled) {
        TestMetrics metrics = Scoring.evaluate(ModelStages.fitted(this), ModelInput.weighted(this, labelled));
        Map<String, Double> values = new LinkedHashMap<>(Map.of("rows", (double) metrics.rows()));
        values.putAll(metrics.values());
        return values;
    }

    /** For each labelled point and each input row: point, row, influence, sensitivityCurve, and class if over two. */
    default Dataset<Row> influence(Dataset<?> points, Dataset<?> input) {
        return Influence.of(
                ModelStages.fitted(this), ModelInput.labelled(this, points), ModelInput.unlabelled(this, input));
    }

    /** For each input row, the training rows that move its prediction most: row, rank, id, label, copies, effect. */
    default Dataset<Row> explain(Dataset<?> input, int top) {
        return Explanation.of(ModelStages.fitted(this), ModelInput.unlabelled(this, input), top);
    }

    /** The training rows that the model without them fits worst: rank, id, label, prediction, loss, region. */
    default Dataset<Row> outliers(int top) {
        return Outliers.frame(ModelStages.fitted(this), SparkSession.active(), top);
    }

    /** For each region: id, rows, loss, validationLoss, lossRatio, driftBound, drifted. With no label column, {@link #columnDrift}. */
    default Dataset<Row> drift(Dataset<?> labelled) {
        if (!ModelInput.labelled(this, labelled).hasLabel()) {
            return columnDrift(labelled);
        }
        return Drift.of(ModelStages.fitted(this), ModelInput.weighted(this, labelled))
                .regions(Drift.DEFAULT_RATIO)
                .frame(labelled.sparkSession());
    }

    /** A model trained on new rows under this one's plan, with no tuning. The bounds hold between the two. */
    LocalSvmModel refit(Dataset<?> labelled);

    /** The report, as one self-contained HTML page. */
    default String report() {
        return Reports.html(ModelStages.fitted(this), SparkSession.active(), null, Message.Naming.PARAMS);
    }

    /** The report, with the drift of new rows and, if they have labels, the results on them. */
    default String report(Dataset<?> input) {
        return Reports.html(
                ModelStages.fitted(this),
                input.sparkSession(),
                new Reports.NewRows(
                        ModelInput.observed(this, input),
                        ModelInput.labelled(this, input).hasLabel() ? ModelInput.weighted(this, input) : null),
                Message.Naming.PARAMS);
    }
}
