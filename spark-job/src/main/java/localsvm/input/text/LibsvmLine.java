package localsvm.input.text;

import java.util.Arrays;
import java.util.StringTokenizer;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DecimalMark;
import localsvm.core.data.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * One line of a LIBSVM file: {@code label index:value ... # comment}. The indices are as written, in any order.
 *
 * @param label null when the line starts with a pair
 */
record LibsvmLine(@Nullable String label, int[] indices, double[] values) {

    /** Null for a line that holds only a comment. */
    static @Nullable LibsvmLine parse(String line) {
        int comment = line.indexOf('#');
        StringTokenizer tokens = new StringTokenizer(comment < 0 ? line : line.substring(0, comment));
        int most = tokens.countTokens();
        if (most == 0) {
            return null;
        }
        String label = null;
        int[] indices = new int[most];
        double[] values = new double[most];
        int count = 0;
        for (int position = 0; position < most; position++) {
            String token = tokens.nextToken();
            int colon = token.indexOf(':');
            if (position == 0 && colon < 0) {
                label = label(token);
            } else if (!token.startsWith("qid:")) {
                indices[count] = index(token, colon);
                values[count++] = value(token, colon);
            }
        }
        int[] used = Arrays.copyOf(indices, count);
        refuseRepeats(used);
        return new LibsvmLine(label, used, Arrays.copyOf(values, count));
    }

    private static String label(String token) {
        if (token.indexOf(',') >= 0) {
            throw new BadInputException("the label " + Cells.show(token)
                    + " has a comma; give each row one label, or use --format csv if the file is CSV");
        }
        return token;
    }

    private static int index(String token, int colon) {
        try {
            int index = colon > 0 ? Integer.parseInt(token, 0, colon, 10) : -1;
            if (index >= 0) {
                return index;
            }
        } catch (NumberFormatException e) {
            throw notPair(token);
        }
        throw notPair(token);
    }

    private static double value(String token, int colon) {
        String text = token.substring(colon + 1);
        double value = DecimalMark.PLAIN.parse(text);
        if (Double.isNaN(value) && (text.isEmpty() || !Cells.isMissing(text, DecimalMark.PLAIN))) {
            throw notPair(token);
        }
        return value;
    }

    private static BadInputException notPair(String token) {
        return new BadInputException(
                Cells.show(token) + " is not an index:value pair such as 3:0.5; correct it, or check --format");
    }

    private static void refuseRepeats(int[] indices) {
        int[] sorted = indices.clone();
        Arrays.sort(sorted);
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - 1]) {
                throw new BadInputException("the index " + sorted[i] + " occurs twice; give it one value");
            }
        }
    }

    /** The values at positions counted from {@code base}. Those past {@code width} are dropped. */
    double[] dense(int base, int width) {
        double[] dense = new double[width];
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] - base < width) {
                dense[indices[i] - base] = values[i];
            }
        }
        return dense;
    }
}
