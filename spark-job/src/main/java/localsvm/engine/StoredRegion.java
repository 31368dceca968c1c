package localsvm.engine;

import java.io.Serializable;

/** One trained region as it is cached, checkpointed and saved. An empty array stands for a part that is not there. */
final class StoredRegion implements Serializable {
    static final byte[] NONE = {};

    private static final long serialVersionUID = 1L;

    final int id;
    final byte[] machine;
    final byte[] rows;
    /** The {@link RegionReport} for the driver, which only a fresh fit has. */
    final byte[] report;

    final boolean resumed;

    StoredRegion(int id, byte[] machine, byte[] rows, byte[] report, boolean resumed) {
        this.id = id;
        this.machine = machine;
        this.rows = rows;
        this.report = report;
        this.resumed = resumed;
    }
}
