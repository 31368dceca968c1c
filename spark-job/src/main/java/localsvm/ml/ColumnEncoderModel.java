package localsvm.ml;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.Message;
import localsvm.input.FrameEncoder;
import localsvm.input.source.EncodedFields;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A fitted {@link ColumnEncoder}. It adds the features and, when the data has the label column, the label as a double:
 * null where it is missing, and the number of classes for a class that fitting never saw.
 */
public final class ColumnEncoderModel extends Model<ColumnEncoderModel> implements ColumnEncoderParams, MLWritable {
    private static final long serialVersionUID = 1L;
    private static final String ENCODING_FILE = "columns.json";

    private final String uid;
    private final ColumnEncoding encoding;

    /** Not for use. Spark Connect finds stages through a ServiceLoader, which demands this constructor. */
    @SuppressWarnings("NullAway")
    public ColumnEncoderModel() {
        this("", null);
    }

    ColumnEncoderModel(String uid, ColumnEncoding encoding) {
        this(StageUid.stash(uid), encoding);
    }

    private ColumnEncoderModel(StageUid stashed, ColumnEncoding encoding) {
        this.uid = stashed.take();
        this.encoding = encoding;
        ColumnEncoderStages.setDefaults(this);
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    public ColumnEncoderModel setDateFormat(String value) {
        set(dateFormat(), value);
        return this;
    }

    public ColumnEncoderModel setFeaturesCol(String value) {
        set(featuresCol(), value);
        return this;
    }

    public ColumnEncoderModel setIndexedLabelCol(String value) {
        set(indexedLabelCol(), value);
        return this;
    }

    /** The classes in the order of their indices; none for a regression. */
    public String[] classes() {
        return encoding.classes().toArray(new String[0]);
    }

    /** A line for each column: how it is read, or why it is ignored. */
    public String[] describe() {
        return encoding.describe(Message.Naming.PARAMS).toArray(new String[0]);
    }

    private ColumnEncoding current() {
        return getDateFormat().isEmpty() ? encoding : encoding.withDateFormat(getDateFormat());
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        Optional<RemoteCall> call = RemoteCall.in(dataset);
        if (call.isPresent()) {
            return call.get().answer(this);
        }
        transformSchema(dataset.schema());
        Dataset<Row> withFeatures = FrameEncoder.withFeatures(dataset.toDF(), current(), getFeaturesCol());
        return FrameEncoder.withLabel(withFeatures, encoding, getIndexedLabelCol());
    }

    @Override
    public StructType transformSchema(StructType schema) {
        List<String> names = List.of(schema.fieldNames());
        ColumnEncoding used = current();
        used.locate(names);
        StructType withFeatures =
                ColumnEncoderStages.add(schema, EncodedFields.features(getFeaturesCol(), used), "featuresCol");
        return encoding.findLabel(names) < 0
                ? withFeatures
                : ColumnEncoderStages.add(
                        withFeatures, EncodedFields.label(getIndexedLabelCol(), encoding), "indexedLabelCol");
    }

    @Override
    public ColumnEncoderModel copy(ParamMap extra) {
        return copyValues(new ColumnEncoderModel(uid, encoding), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveToLocal(String path) throws IOException {
                save(onDriver(path));
            }

            @Override
            public void saveImpl(String path) {
                Path file = new Path(path, ENCODING_FILE);
                try (OutputStream out = file.getFileSystem(StageMetadata.configuration(sparkSession()))
                        .create(file)) {
                    out.write(encoding.toJson().getBytes(StandardCharsets.UTF_8));
                    StageMetadata.write(ColumnEncoderModel.this, path, sparkSession());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    public static MLReader<ColumnEncoderModel> read() {
        return new MLReader<>() {
            @Override
            public ColumnEncoderModel loadFromLocal(String path) {
                return load(onDriver(path));
            }

            @Override
            public ColumnEncoderModel load(String path) {
                Path file = new Path(path, ENCODING_FILE);
                try {
                    StageMetadata metadata = StageMetadata.read(path, sparkSession(), ColumnEncoderModel.class);
                    try (InputStream in = file.getFileSystem(StageMetadata.configuration(sparkSession()))
                            .open(file)) {
                        String json = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                        ColumnEncoderModel model =
                                new ColumnEncoderModel(metadata.uid(), ColumnEncoding.fromJson(json));
                        metadata.applyTo(model);
                        return model;
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    /** Spark Connect's model cache gives a bare path, which would otherwise mean the cluster's file system. */
    private static String onDriver(String path) {
        return new Path(new File(path).toURI()).toString();
    }

    public static ColumnEncoderModel load(String path) {
        return read().load(path);
    }
}
