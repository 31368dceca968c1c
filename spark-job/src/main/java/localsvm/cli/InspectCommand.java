package localsvm.cli;

import java.util.List;
import java.util.Map;
import localsvm.core.model.ModelHead;
import localsvm.core.robustness.Certificate;
import localsvm.core.settings.Catalog;
import localsvm.engine.diagnose.Records;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "inspect", description = "Prints a model's global machine, regions, feature importances and bounds.")
final class InspectCommand extends ModelCommand {
    @Option(
            names = "--contamination",
            paramLabel = "SHARE",
            description = "The share of each region that maxbias assumes is bad, up to 0.5. Default: 0.01.")
    double contamination = Certificate.DEFAULT_CONTAMINATION;

    /** It runs no vector loop. */
    @Override
    void prepareJvm() {}

    @Override
    Result run(Job job) {
        ModelHead head = job.load(model).head();
        String loss = head.settings().get(Catalog.LOSS);
        List<Map<String, @Nullable Object>> regions = Records.ofRegions(head).maps();
        List<Map<String, @Nullable Object>> importances =
                Records.ofImportances(head).maps();
        List<Map<String, @Nullable Object>> global = Records.ofGlobalTerms(head).maps();
        Result result = new Result()
                .put("formatVersion", head.plan().formatVersion())
                .put("task", head.task().key())
                .put("loss", loss)
                .put("rows", head.rows())
                .put("classes", head.classNames())
                .put(
                        "columns",
                        head.encoding()
                                .map(encoding -> encoding.describe(FlagNames.INSTANCE))
                                .orElse(List.of()))
                .put("settings", head.settings().values())
                .put("provenance", head.provenance())
                .put("importances", importances)
                .put("regions", regions)
                .put("globalMachine", global)
                .line(
                        "A %s with the %s loss, on %,d rows. Made by %s.",
                        head.task().key(), loss, head.rows(), head.provenance());
        if (!global.isEmpty()) {
            result.line("%nTerms of the global machine").table(global);
        }
        return result.line("%nRegions")
                .table(regions)
                .line("%nFeature importances")
                .table(importances)
                .line("")
                .validation(head.validation())
                .bounds(Certificate.of(head, contamination, FlagNames.INSTANCE));
    }
}
