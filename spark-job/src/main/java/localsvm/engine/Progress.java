package localsvm.engine;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a long job's news goes. */
public interface Progress {
    void step(String message);

    void warn(String message);

    /** Through Spark's own log. */
    static Progress logged() {
        Logger log = LoggerFactory.getLogger("localsvm");
        return new Progress() {
            @Override
            public void step(String message) {
                log.info(message);
            }

            @Override
            public void warn(String message) {
                log.warn(message);
            }
        };
    }
}
