package localsvm.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Means;
import localsvm.engine.diagnose.ColumnDrift;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.input.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drift",
        description =
                "Compares each column of new rows, and the score, with what training saw. With labels it also prints, per region, the loss against the validation loss, and how far retraining could move it.")
final class DriftCommand extends ModelCommand {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The new rows, with or without labels.")
    String input = "";

    @Option(
            names = "--max-loss-ratio",
            paramLabel = "X",
            description =
                    "Exits with code 3 if the loss ratio passes this over all the rows, or clearly does in one region, or if a total of counts or amounts is clearly off by this factor.")
    @Nullable
    Double maxLossRatio;

    @Option(
            names = "--max-psi",
            paramLabel = "X",
            description =
                    "Exits with code 3 if the PSI of a column or of the score passes this. 0.1 is a small change, and 0.25 a large one.")
    @Nullable
    Double maxPsi;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    void check() {
        if (maxPsi != null && !(maxPsi >= 0)) {
            throw new BadInputException(
                    "--max-psi cannot be " + maxPsi + ". It takes a number of 0 or more, such as 0.25.");
        }
        if (maxLossRatio != null && !(maxLossRatio > 0)) {
            throw new BadInputException(
                    "--max-loss-ratio cannot be " + maxLossRatio + ". It takes a number above 0, such as 1.5.");
        }
    }

    @Override
    Result run(Job job) {
        FittedModel fitted = job.load(model);
        ColumnEncoding encoding = Job.encoding(fitted, data);
        Table table = job.open(input, data, encoding);
        boolean labelled = maxLossRatio != null || job.reading(input, () -> table.hasLabels(encoding));
        Result result = new Result();
        if (!labelled || maxPsi != null || fitted.head().profile() != null) {
            addColumns(
                    result,
                    ColumnDrift.of(fitted, job.spark(), table.observed(encoding)),
                    fitted.head().inputColumns().size());
        }
        if (labelled) {
            Examples rows = job.labelled(input, table, encoding);
            Drift drift = Drift.of(fitted, rows);
            addRegions(result, drift);
            if (fitted.head().plan().task() instanceof Means means) {
                addTotal(
                        result,
                        drift,
                        means,
                        Scoring.evaluate(fitted, rows).values().getOrDefault("totalRatio", Double.NaN));
            }
        }
        return result;
    }

    private void addColumns(Result result, ColumnDrift drift, int columns) {
        List<Map<String, @Nullable Object>> records = drift.records().maps();
        result.put("rows", drift.rows())
                .put("columns", records.subList(0, columns))
                .put("score", records.size() > columns ? records.get(columns) : null)
                .table(records);
        for (Map<String, @Nullable Object> record : records) {
            if (maxPsi != null && record.get("psi") instanceof Double psi && psi > maxPsi) {
                result.cross("the PSI of " + Cells.show(String.valueOf(record.get("name"))) + " is " + Result.cell(psi)
                        + ", against --max-psi " + maxPsi);
            }
        }
    }

    private void addRegions(Result result, Drift drift) {
        double limit = Objects.requireNonNullElse(maxLossRatio, Drift.DEFAULT_RATIO);
        long drifted = drift.driftedRegions(limit);
        List<Map<String, @Nullable Object>> regions = drift.regions(limit).maps();
        String finding = String.format(
                Locale.ROOT,
                "the loss ratio is %s, and %d of %d regions are clearly past %s",
                Result.cell(drift.lossRatio()),
                drifted,
                regions.size(),
                Result.cell(drift.limit(limit)));
        result.put("rows", drift.rows())
                .put("lossRatio", drift.lossRatio())
                .put("driftedRegions", drifted)
                .put("regions", regions)
                .table(regions)
                .line("On %,d new rows, %s.", drift.rows(), finding);
        if (maxLossRatio != null && (drift.lossRatio() > drift.limit(limit) || drifted > 0)) {
            result.cross(finding);
        }
    }

    /** Noise is most of a count's loss, so a change in its level shows only in the total. */
    private void addTotal(Result result, Drift drift, Means means, double ratio) {
        String finding = Double.isNaN(ratio)
                ? "every label is 0"
                : "the predicted total is " + Result.cell(ratio) + " times the actual one";
        result.put("totalRatio", ratio).line("Over those rows, %s.", finding);
        if (maxLossRatio != null && drift.missesTotal(means, ratio, Math.max(1, maxLossRatio))) {
            result.cross(finding);
        }
    }
}
