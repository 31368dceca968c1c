package localsvm.output;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import localsvm.core.data.BadInputException;
import org.apache.spark.sql.SparkSession;

/** One text file on any Hadoop file system, which is written aside and then moved into place. */
public final class SmallFile {
    private final SparkSession spark;
    private final HadoopFolder self;
    private final String location;
    private final HadoopFolder folder;
    private final String name;

    private SmallFile(SparkSession spark, HadoopFolder self) {
        this.spark = spark;
        this.self = self;
        location = self.location();
        folder = self.parent();
        name = self.name();
    }

    public static SmallFile at(SparkSession spark, String location) {
        return new SmallFile(spark, HadoopFolder.at(spark, location));
    }

    /** Refuses, before any long work, a file that cannot or may not be written. */
    public SmallFile checkFree(boolean overwrite) {
        try {
            if (folder.blockedByFile() || (folder.length(name) >= 0 && !folder.isFile(name))) {
                throw new BadInputException(location + " is a folder, or inside a file. Give the path of a file.");
            }
            if (folder.length(name) >= 0 && !overwrite) {
                throw new BadInputException(location + " exists already. Give --overwrite to replace it.");
            }
            Destination.checkBeside(spark, self, false);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void write(String text) {
        try {
            folder.publish(name, text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file as UTF-8 properties. */
    public Properties properties() {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(folder.read(name)))
                    .toString()
                    .replaceFirst("^\uFEFF", "")));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(
                    location + " cannot be read as a UTF-8 properties file (" + e.getMessage()
                            + "). Check its path and content.",
                    e);
        }
        return properties;
    }
}
