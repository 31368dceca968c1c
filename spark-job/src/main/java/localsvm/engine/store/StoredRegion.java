package localsvm.engine.store;

import java.io.Serializable;
import localsvm.core.format.StoredFile;

/** One trained region as it is cached, checkpointed and saved. An empty array stands for a part that is not there. */
public final class StoredRegion implements Serializable {
    public static final byte[] NONE = {};

    private static final long serialVersionUID = 1L;

    public final int id;
    public final byte[] machine;
    public final byte[] rows;
    /** The {@code RegionReport} for the driver, which only a fresh fit has. */
    public final byte[] report;

    public final boolean resumed;

    public StoredRegion(int id, byte[] machine, byte[] rows) {
        this(id, machine, rows, NONE, false);
    }

    public StoredRegion(int id, byte[] machine, byte[] rows, byte[] report, boolean resumed) {
        this.id = id;
        this.machine = machine;
        this.rows = rows;
        this.report = report;
        this.resumed = resumed;
    }

    public String checksum() {
        return StoredFile.checksum(machine) + StoredFile.checksum(rows);
    }
}
