package localsvm.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The lists of what has been released. The README beside them says how to add to them. */
final class Released {
    private static final Path LISTS = Path.of("src/test/resources/surface");

    private Released() {}

    /** An entry is {@code name: type}, or a name alone, which any type satisfies. */
    static void assertStillOffered(String list, Collection<String> offered) throws IOException {
        Set<String> accepted = new HashSet<>(offered);
        offered.forEach(entry -> accepted.add(entry.split(": ", 2)[0]));
        List<String> lost = Files.readAllLines(LISTS.resolve(list)).stream()
                .filter(entry -> !accepted.contains(entry))
                .toList();

        assertThat(lost)
                .withFailMessage("Released in %s, and now removed or changed:%n%s", list, String.join("\n", lost))
                .isEmpty();
        if ("1".equals(System.getenv("LOCALSVM_RECORD_SURFACE"))) {
            Files.write(LISTS.resolve(list), new TreeSet<>(offered));
        }
    }
}
