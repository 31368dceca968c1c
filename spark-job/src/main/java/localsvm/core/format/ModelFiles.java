package localsvm.core.format;

import java.io.IOException;
import java.util.List;
import localsvm.core.data.BadInputException;

/** The folder of a saved model, on whatever file system. Paths are relative to it. */
public interface ModelFiles {
    /** How messages name the folder. */
    String location();

    /** The names in a subfolder; none if it is missing. */
    List<String> list(String folder) throws IOException;

    /** The file's length, or -1 if it is missing. */
    long length(String file) throws IOException;

    byte[] read(String file) throws IOException;

    default BadInputException damaged(String how, String detail) {
        return new BadInputException("The model at " + location() + " is " + how + ": " + detail
                + ". Restore it from a copy, or train it again.");
    }
}
