package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import localsvm.serving.Scorer;

/** Prints a saved model's prediction for each row of a plain CSV file: {@code Score MODEL FILE}. */
public final class Score {
    private Score() {}

    public static void main(String[] arguments) throws IOException {
        Scorer scorer = Scorer.load(Path.of(arguments[0]));
        List<String> lines = Files.readAllLines(Path.of(arguments[1]));
        String[] names = lines.get(0).split(",", -1);
        System.out.println("prediction");
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            Map<String, String> row = new HashMap<>();
            for (int j = 0; j < names.length; j++) {
                row.put(names[j], cells[j]);
            }
            System.out.println(scorer.predict(row).value());
        }
    }
}
