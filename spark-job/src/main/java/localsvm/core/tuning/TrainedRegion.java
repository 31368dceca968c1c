package localsvm.core.tuning;

import localsvm.core.model.LocalMachine;
import localsvm.core.model.RegionSummary;

/**
 * A region after its final solve.
 *
 * @param heldOut each row's main scores from the fold that held it out, in the label's units; empty with no tuning
 */
public record TrainedRegion(LocalMachine machine, RegionSummary summary, double[][] heldOut) {}
