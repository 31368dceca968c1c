package localsvm.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Renders the report as one HTML page, with its styles, scripts and data inside. */
public final class ReportPage {
    private static final Pattern INCLUDE = Pattern.compile("\\{\\{([\\w./-]+)}}");

    private ReportPage() {}

    /** The page, to be written as UTF-8 or, once escaped, used as the {@code srcdoc} of an iframe. */
    public static String render(ReportData data) {
        // One pass, so that nothing which was included is itself searched for placeholders.
        return INCLUDE.matcher(resource("page.html")).replaceAll(match -> {
            String name = match.group(1);
            return Matcher.quoteReplacement(name.equals("data") ? PageJson.of(data) : resource(name));
        });
    }

    private static String resource(String name) {
        try (InputStream stream = ReportPage.class.getResourceAsStream(name)) {
            if (stream == null) {
                throw new IllegalStateException("The jar lacks the report's " + name + "; build it with Maven.");
            }
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
