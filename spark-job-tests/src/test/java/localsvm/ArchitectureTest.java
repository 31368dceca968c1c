package localsvm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import localsvm.serving.Scorer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports point one way, and the core needs no Spark. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/localsvm/shaded/"))
            .importUrl(Scorer.class.getProtectionDomain().getCodeSource().getLocation());

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" ", -1))
                .map(name -> "localsvm." + name + "..")
                .toArray(String[]::new);
    }

    @ParameterizedTest(name = "{0} does not import {1}")
    @CsvSource({
        "core, cli ml engine input output report serving transport",
        "transport, cli ml engine input output report serving",
        "serving, cli ml engine input output report core.columns.infer",
        "report, cli ml engine input output serving",
        "input, cli ml engine output report serving",
        "output, cli ml engine report serving",
        "engine, cli ml serving",
        "ml, cli serving",
        "cli, ml serving",
        "core.model, core.solver core.tuning"
    })
    void importsPointOneWay(String from, String forbidden) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(from))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(forbidden))
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("localsvm.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void coreAndServingNeedOnlyTheJdkAndGson() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("core serving"))
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "localsvm..",
                        "java..",
                        "jdk.incubator.vector",
                        "com.sun.management",
                        "com.google.gson..",
                        "org.tukaani.xz..",
                        "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void coreDoesNotPrint() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("core"))
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    @Test
    void everyPackageSaysWhetherItIsPublic() throws IOException {
        List<String> names =
                PRODUCT.stream().map(JavaClass::getPackageName).distinct().toList();

        assertThat(names).contains("localsvm.cli").noneMatch(name -> name.endsWith(".util"));
        for (String name : names) {
            assertThat(Files.readString(
                            Path.of("../spark-job/src/main/java", name.replace('.', '/'), "package-info.java")))
                    .as(name)
                    .containsIgnoringCase(
                            List.of("localsvm.ml", "localsvm.serving").contains(name) ? "public" : "internal");
        }
    }

    /** Two reasons that saved encodings hold, and a flag of the JVM, are the exceptions. */
    @Test
    void coreNamesNoFlags() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../spark-job/src/main/java/localsvm/core"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readAllLines(file))
                        .as(file.toString())
                        .filteredOn(line -> !line.contains("String SAVED_") && !line.contains("--add-modules"))
                        .noneMatch(Pattern.compile("\"--|\\s--[a-z]").asPredicate());
            }
        }
    }
}
