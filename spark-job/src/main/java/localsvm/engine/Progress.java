package localsvm.engine;

import localsvm.core.data.Message;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a long job's news goes. */
public interface Progress {
    void step(String message);

    void warn(Message message);

    default void warn(String message) {
        warn(Message.of(message));
    }

    /** Through Spark's own log. */
    static Progress logged() {
        Logger log = LoggerFactory.getLogger("localsvm");
        return new Progress() {
            @Override
            public void step(String message) {
                log.info(message);
            }

            @Override
            public void warn(Message message) {
                log.warn(message.toString());
            }
        };
    }
}
