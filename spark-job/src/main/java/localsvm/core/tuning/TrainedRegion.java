package localsvm.core.tuning;

import localsvm.core.model.LocalMachine;
import localsvm.core.model.RegionSummary;

/**
 * A region after its final solve.
 *
 * @param heldOut by output, each row's score from a machine that did not see it, in the label's units; empty with no tuning
 */
public record TrainedRegion(LocalMachine machine, RegionSummary summary, double[][] heldOut) {}
