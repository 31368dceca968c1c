package localsvm.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.infer.ColumnChoices;
import localsvm.core.columns.infer.LevelCounts;
import localsvm.core.columns.infer.TableProfile;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.Message;
import localsvm.input.source.Faults;
import localsvm.input.source.Source;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The Spark jobs that choose an encoding: one pass, and a second only for columns with very many categories. */
final class EncodingFit {
    private EncodingFit() {}

    static ColumnChoices choices(Source source, ColumnChoices.Request request, String origin) {
        return new ColumnChoices(request, source.names(), source.unusable(), source.layout(), origin);
    }

    static ColumnEncoding fit(Source source, ColumnChoices.Request request, String origin, Consumer<Message> warn) {
        ColumnChoices choices = choices(source, request, origin);
        JavaRDD<TableRow> rows = source.unorderedRows(choices::reads);
        TableProfile profile = Faults.unwrapped(() -> Transport.aggregate(
                rows, new TableProfile(choices), (part, row) -> part.add(row, choices), TableProfile::merge));
        return profile.toEncoding(choices, columns -> recount(rows, choices.labelIndex(), columns), warn);
    }

    private static Map<Integer, LevelCounts> recount(JavaRDD<TableRow> rows, int label, int[] columns) {
        JavaPairRDD<Tuple2<Integer, String>, Long> totals = rows.<Tuple2<Integer, String>, Long>flatMapToPair(row -> {
                    if (Cells.isMissing(row.cells()[label], row.mark())) {
                        return Collections.emptyIterator();
                    }
                    List<Tuple2<Tuple2<Integer, String>, Long>> ones = new ArrayList<>();
                    for (int column : columns) {
                        String key = Cells.key(row.cells()[column], row.mark());
                        if (key != null) {
                            ones.add(new Tuple2<>(new Tuple2<>(column, key), 1L));
                        }
                    }
                    return ones.iterator();
                })
                .reduceByKey(Long::sum);
        return Transport.aggregate(
                totals.map(total -> total),
                new HashMap<Integer, LevelCounts>(),
                (counts, total) -> counts.computeIfAbsent(total._1()._1(), column -> new LevelCounts())
                        .add(total._1()._2(), total._2()),
                (left, right) -> {
                    right.forEach((column, counts) -> left.merge(column, counts, LevelCounts::merge));
                    return left;
                });
    }
}
