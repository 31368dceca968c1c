package localsvm.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every relative link of the README and the docs leads to a file, and every anchor to a heading. */
class LinksTest {
    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern CODE = Pattern.compile("`[^`\n]*`");
    /** Inline links and images, and the definitions of reference links. */
    private static final Pattern LINK = Pattern.compile("(?m)(?:]\\(|^\\[[^]\n]+]: +)([^)\\s]+)");

    private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.+)$");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            return Stream.concat(Stream.of(Path.of("../README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void noLinkIsBroken(Path page) throws IOException {
        assertThat(broken(page)).as("broken links of %s", page).isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("other.md"), "# The `--tol` flag\n## Twice\n## Twice\n```\n# comment\n```\n");
        Path page = Files.writeString(folder.resolve("page.md"), """
                # Top
                [a](other.md#the---tol-flag) [b](other.md#twice-1) [c](#top) [d](https://example.org) `[e](code)`
                ![f](gone.png) [g](other.md#comment) [h](#bottom)

                [i]: gone.md
                """);

        assertThat(broken(page)).containsExactly("gone.png", "other.md#comment", "#bottom", "gone.md");
    }

    private static List<String> broken(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (MatchResult match :
                LINK.matcher(CODE.matcher(prose(page)).replaceAll("")).results().toList()) {
            String link = match.group(1);
            if (!link.matches("[a-z]+:.*") && !resolves(page, link)) {
                broken.add(link);
            }
        }
        return broken;
    }

    private static boolean resolves(Path page, String link) throws IOException {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return parts.length == 1
                ? Files.exists(target)
                : Files.isRegularFile(target) && anchors(target).contains(parts[1]);
    }

    /** The anchors that GitHub gives to the headings. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        for (MatchResult heading : HEADING.matcher(prose(page)).results().toList()) {
            String slug = heading.group(1)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String anchor = slug;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = slug + "-" + repeat;
            }
        }
        return anchors;
    }

    private static String prose(Path page) throws IOException {
        return FENCED.matcher(Files.readString(page)).replaceAll("");
    }
}
