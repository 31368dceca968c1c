package localsvm.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackgroundTest {
    @Test
    void theWorkInheritsWhatSparkKeepsForItsCaller() {
        ThreadLocal<String> jobGroup = new InheritableThreadLocal<>();
        for (String group : List.of("first", "second")) {
            jobGroup.set(group);
            try (Background<String> work = Background.start(jobGroup::get)) {
                assertThat(work.join()).isEqualTo(group);
            }
        }
    }

    @Test
    void aFailureReachesTheCallerUnwrapped() {
        BadInputException failure = new BadInputException("no rows");
        try (Background<String> work = Background.start(() -> {
            throw failure;
        })) {
            assertThatThrownBy(work::join).isSameAs(failure);
        }
    }

    @Test
    void aResultThatNobodyAskedForIsReleasedAllTheSame() {
        List<String> released = new ArrayList<>();
        Background.start(() -> "cached rows", released::add).close();
        assertThat(released).containsExactly("cached rows");
    }
}
