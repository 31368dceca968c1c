package localsvm.core.metric;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DescentTrialTest {
    private static final int STRETCH = 10;

    /** The step at which it gives up, or 0, given the probes' gain in each stretch. */
    private static int givesUpAt(double... gains) {
        DescentTrial trial = new DescentTrial(STRETCH);
        for (int step = 0; step < STRETCH * gains.length; step++) {
            if (trial.failsAfter(1 - gains[step / STRETCH], 1)) {
                return step + 1;
            }
        }
        return 0;
    }

    @Test
    void probesThatStayBehindEndItAfterTwoStretches() {
        assertThat(givesUpAt(-0.03, -0.005, 0.05, 0.05)).isEqualTo(2 * STRETCH);
    }

    @Test
    void aSlowStartGetsTimeForAsLongAsItRises() {
        assertThat(givesUpAt(-0.02, 0, 0.003, 0.01, 0, 0)).isZero();
        assertThat(givesUpAt(-0.02, 0, 0, 0.01)).isEqualTo(3 * STRETCH);
        assertThat(givesUpAt(-0.02, 0, 0.003, 0.003, 0.01)).isEqualTo(4 * STRETCH);
    }

    @Test
    void aPassIsFinalButTheFirstStretchGivesNone() {
        assertThat(givesUpAt(0, 0.01, -0.1, -0.1, -0.1, -0.1)).isZero();
        assertThat(givesUpAt(0.05, -0.01)).isEqualTo(2 * STRETCH);
    }
}
