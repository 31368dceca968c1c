package localsvm.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import localsvm.core.data.TaskType;
import localsvm.report.ReportData.Bound;
import localsvm.report.ReportData.Region;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReportPageTest {
    private static final String MARKUP = "</script><b data-injected>\"&amp;<!--<script>{{data}}$1\\";

    @TempDir
    Path scratch;

    /** What probe.js saw. */
    record Findings(
            List<String> errors,
            List<String> charts,
            List<String> tips,
            String text,
            int injected,
            boolean overflows) {}

    @Test
    void aClassifierShowsEverySection() throws Exception {
        Findings page = open(probed(Reports.classification(2, "kind")), "classification");

        assertThat(page.charts())
                .containsExactly(
                        "Outcome against prediction",
                        "Confusion matrix",
                        "ROC curve",
                        "Calibration",
                        "kind1",
                        "kind0",
                        "Mean contribution",
                        "Test result against the budget",
                        "Map, coloured by validation loss",
                        "Size",
                        "Kernel γ",
                        "Regularization λ");
        assertThat(page.text())
                .contains(
                        "1 of 40 regions did not converge",
                        "412.5",
                        "One added row moves",
                        "Held-out prediction",
                        "never falls",
                        "Large changes: kind");
    }

    @Test
    void tenThousandRegionsWithLongRulesDrawInUnderFiveMegabytes() throws Exception {
        ReportData data = Reports.regression(10_000, ReportData.MAX_SAMPLE_ROWS, "größe < 1.5 and ".repeat(40));

        assertThat(ReportPage.render(data).getBytes(UTF_8).length).isLessThan(5_000_000);
        Findings page = open(probed(data), "regression");
        assertThat(page.charts()).contains("Residuals", "Interval coverage", "Map, coloured by validation loss");
        assertThat(page.text()).contains("10,000 regions", "the aim is 90.0%", "a sample of 20,000");
    }

    @Test
    void markupInNamesStaysText() throws Exception {
        Findings page = open(probed(Reports.classification(26, MARKUP)), "markup");

        assertThat(page.injected()).isZero();
        assertThat(page.text()).contains(MARKUP + "5");
        assertThat(page.tips())
                .as("the tooltips of the confusion matrix, two effects, the contributions and the map")
                .filteredOn(tip -> tip.contains(MARKUP))
                .hasSize(5);
    }

    @Test
    void worksAsTheSourceOfANarrowIframe() throws Exception {
        String escaped =
                probed(Reports.regression(12, 500, null)).replace("&", "&amp;").replace("\"", "&quot;");
        String notebook = "<meta charset=utf-8><iframe width=720 height=2500 srcdoc=\"" + escaped + "\"></iframe>";

        assertThat(open(notebook, "iframe").charts()).hasSize(13).contains("Actual against predicted", "Lorenz curve");
    }

    @Test
    void oneUntunedRegionWithoutBoundsOrTestDataStillDraws() throws Exception {
        ReportData data = new ReportData(
                TaskType.REGRESSION,
                "least-squares",
                50,
                List.of(),
                List.of(),
                List.of(new Region(0, 50, 0, 0, Double.NaN, 0.01, Double.NaN, true, null)),
                List.of(),
                List.of(new Bound("influenceBound", null, "How far a contamination can pull.")),
                "The loss is not Lipschitz.",
                List.of(),
                null,
                ColumnReport.NONE);

        Findings page = open(probed(data), "bare");

        assertThat(page.charts()).containsExactly("Map, coloured by validation loss", "Size", "Regularization λ");
        assertThat(page.text())
                .contains("influenceBoundnone", "not Lipschitz")
                .doesNotContain("Test results", "Outliers");
    }

    @Test
    void keepsTheLicenceOfTheChartingLibrary() {
        String html = ReportPage.render(Reports.regression(3, 10, null));

        assertThat(html.contains("Apache ECharts\nCopyright")).isTrue();
        assertThat(html.contains("TERMS AND CONDITIONS FOR USE")).isTrue();
    }

    private static String probed(ReportData data) throws IOException {
        try (InputStream probe = ReportPageTest.class.getResourceAsStream("probe.js")) {
            String script = "<script>" + new String(probe.readAllBytes(), UTF_8) + "</script></head>";
            return ReportPage.render(data).replaceFirst("</head>", Matcher.quoteReplacement(script));
        }
    }

    private Findings open(String html, String name) throws IOException, InterruptedException {
        Matcher found = Pattern.compile("data-findings=\"([^\"]*)\"").matcher(Chromium.open(html, name, scratch));
        assertThat(found.find()).as("the page loaded").isTrue();
        Findings findings = new ObjectMapper().readValue(URLDecoder.decode(found.group(1), UTF_8), Findings.class);
        assertThat(findings.errors()).isEmpty();
        assertThat(findings.overflows()).as("the page is wider than its window").isFalse();
        assertThat(findings.text()).doesNotContain("NaN", "undefined", "null");
        return findings;
    }
}
