package localsvm.input.source;

import java.util.Optional;
import java.util.concurrent.Callable;
import localsvm.core.data.BadInputException;

/** Brings a fault in the user's data out of the exceptions that Spark wraps around a failed task. */
public final class Faults {
    private Faults() {}

    /** Runs a Spark job. */
    public static <T> T unwrapped(Callable<T> job) {
        try {
            return job.call();
        } catch (Exception e) {
            Optional<BadInputException> fault = BadInputException.causing(e);
            if (fault.isPresent()) {
                throw fault.get();
            }
            throw e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e.getMessage(), e);
        }
    }

    /** The fault, as a line about the file or table {@code name}. */
    public static BadInputException unreadable(String name, Throwable thrown) {
        return BadInputException.causing(thrown)
                .orElseGet(() -> new BadInputException(
                        name + " cannot be read (" + rootMessage(thrown)
                                + "); check the path, that the data is whole, and --format",
                        thrown));
    }

    public static String rootMessage(Throwable thrown) {
        return thrown.getCause() != null
                ? rootMessage(thrown.getCause())
                : String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
    }
}
