package localsvm.core.tuning;

import localsvm.core.model.LocalMachine;
import localsvm.core.model.RegionSummary;

/**
 * A region after its final solve.
 *
 * @param byFold by output and in the label's units, each row's score from the folds that held it out, or NaN if none did; empty with no tuning
 * @param ofValidation the same from machines that saw no validation row, which a refit has too. A row whose copies are shared out has both
 */
public record TrainedRegion(LocalMachine machine, RegionSummary summary, double[][] byFold, double[][] ofValidation) {
    TrainedRegion withHeldOut(double[][] newByFold, double[][] newOfValidation) {
        return new TrainedRegion(machine, summary, newByFold, newOfValidation);
    }
}
