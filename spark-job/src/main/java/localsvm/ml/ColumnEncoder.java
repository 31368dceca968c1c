package localsvm.ml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.infer.ColumnChoices;
import localsvm.engine.rows.Examples;
import localsvm.input.FrameEncoder;
import localsvm.input.source.DataOptions;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns how to turn a raw table, with text, dates and missing cells, into features and a numeric label, just as the
 * command line does.
 *
 * <pre>{@code
 * new Pipeline().setStages(new PipelineStage[] {
 *     new ColumnEncoder().setLabelCol("income"), new LocalSvmClassifier().setLabelCol("indexedLabel")});
 * }</pre>
 */
public final class ColumnEncoder extends Estimator<ColumnEncoderModel> implements ColumnEncoderParams, MLWritable {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(ColumnEncoder.class);

    private final String uid;

    public ColumnEncoder() {
        this(Identifiable.randomUID("columnEncoder"));
    }

    public ColumnEncoder(String uid) {
        this(StageUid.stash(uid));
    }

    private ColumnEncoder(StageUid stashed) {
        this.uid = stashed.take();
        ColumnEncoderStages.setDefaults(this);
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    public ColumnEncoder setInputCols(String... value) {
        set(inputCols(), value.clone());
        return this;
    }

    public ColumnEncoder setIgnoreCols(String... value) {
        set(ignoreCols(), value.clone());
        return this;
    }

    public ColumnEncoder setCategoricalCols(String... value) {
        set(categoricalCols(), value.clone());
        return this;
    }

    public ColumnEncoder setLabelCol(String value) {
        set(labelCol(), value);
        return this;
    }

    public ColumnEncoder setWeightCol(String value) {
        set(weightCol(), value);
        return this;
    }

    public ColumnEncoder setIdCol(String value) {
        set(idCol(), value);
        return this;
    }

    public ColumnEncoder setGroupCol(String value) {
        set(groupCol(), value);
        return this;
    }

    public ColumnEncoder setTimeCol(String value) {
        set(timeCol(), value);
        return this;
    }

    public ColumnEncoder setExposureCol(String value) {
        set(exposureCol(), value);
        return this;
    }

    public ColumnEncoder setTask(String value) {
        set(task(), value);
        return this;
    }

    public ColumnEncoder setDateFormat(String value) {
        set(dateFormat(), value);
        return this;
    }

    public ColumnEncoder setFeaturesCol(String value) {
        set(featuresCol(), value);
        return this;
    }

    public ColumnEncoder setIndexedLabelCol(String value) {
        set(indexedLabelCol(), value);
        return this;
    }

    @Override
    public ColumnEncoderModel fit(Dataset<?> dataset) {
        transformSchema(dataset.schema());
        Examples.refuseStream(dataset);
        ColumnEncoding encoding = FrameEncoder.fit(dataset.toDF(), request(), warning -> LOG.warn(warning.toString()));
        ColumnEncoderModel model = new ColumnEncoderModel(uid, encoding);
        return copyValues(model, ParamMap.empty()).setParent(this);
    }

    private ColumnChoices.Request request() {
        return new ColumnChoices.Request(
                getTask().equals(ColumnEncoderStages.AUTO) ? null : DataOptions.parseTask(getTask()),
                getLabelCol(),
                List.of(getInputCols()),
                List.of(getIgnoreCols()),
                List.of(getCategoricalCols()),
                SettingParams.columns(this, role -> null),
                unlessEmpty(getDateFormat()));
    }

    private static @Nullable String unlessEmpty(String value) {
        return value.isEmpty() ? null : value;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        FrameEncoder.check(schema, request());
        StructType withFeatures = ColumnEncoderStages.add(
                schema, DataTypes.createStructField(getFeaturesCol(), SQLDataTypes.VectorType(), true), "featuresCol");
        return ColumnEncoderStages.add(
                withFeatures,
                DataTypes.createStructField(getIndexedLabelCol(), DataTypes.DoubleType, true),
                "indexedLabelCol");
    }

    @Override
    public ColumnEncoder copy(ParamMap extra) {
        return copyValues(new ColumnEncoder(uid), extra);
    }

    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                try {
                    StageMetadata.write(ColumnEncoder.this, path, sparkSession());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    public static MLReader<ColumnEncoder> read() {
        return new MLReader<>() {
            @Override
            public ColumnEncoder load(String path) {
                try {
                    StageMetadata metadata = StageMetadata.read(path, sparkSession(), ColumnEncoder.class);
                    ColumnEncoder encoder = new ColumnEncoder(metadata.uid());
                    metadata.applyTo(encoder);
                    return encoder;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    public static ColumnEncoder load(String path) {
        return read().load(path);
    }
}
