package localsvm.core.columns.infer;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import localsvm.core.columns.CellHash;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DateReader;
import localsvm.core.columns.Role;
import org.jspecify.annotations.Nullable;

/** What one column's cells were, in bounded memory. The order of adding and merging changes no count. */
final class ColumnProfile implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int DISTINCT_SAMPLE = 256;
    private static final int LONGEST_AMOUNT = 40;

    private static final String DIGITS = "-?\\d[\\d.,]*";

    /** A number that carries a currency, a unit, an accountant's minus, or separators that were not expected. */
    private static final Pattern AMOUNT = Pattern.compile(String.join(
            "|",
            "[-(]?\\p{Sc} ?" + DIGITS + "\\)?",
            "\\(" + DIGITS + "\\)",
            DIGITS + " ?(-|%|\\p{Sc}|\\p{So}\\p{L}?)",
            DIGITS + " \\p{L}[\\p{L}\\p{No}/]{0,6}\\.?",
            "-?\\d+[.,]\\d+\\p{L}{1,4}",
            "-?\\d{1,3}([, ']\\d{3})+([.,]\\d+)?",
            "-?\\d{1,3}(\\.\\d{3})+,\\d+",
            "-?\\d+[.,]\\d+"));

    final String name;
    final Role role;
    private final int capacity;

    long missing;
    long booleans;
    long fractions;
    /** Texts of four words or more. */
    long sentences;

    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    final Sighting numbers = new Sighting();
    final MedianSketch values;
    final DistinctSketch distinct;

    /** Text that is neither number nor date; amounts are among it. */
    final Sighting words = new Sighting();

    final Sighting amounts = new Sighting();

    final Sighting dates = new Sighting();
    final Sighting onlyDayFirst = new Sighting();
    final Sighting onlyMonthFirst = new Sighting();
    final Sighting eitherWay = new Sighting();
    final MedianSketch dayFirstSeconds;
    final MedianSketch monthFirstSeconds;
    boolean hasDate;
    boolean hasTime;

    @Nullable
    VectorProfile vectors;

    /** Counts by key, or null once there were too many. Numbers are counted only in a column named as categorical. */
    @Nullable
    Map<String, Long> levels = new HashMap<>();

    ColumnProfile(String name, Role role, int capacity) {
        this.name = name;
        this.role = role;
        this.capacity = capacity;
        values = new MedianSketch(capacity);
        dayFirstSeconds = new MedianSketch(capacity);
        monthFirstSeconds = new MedianSketch(capacity);
        distinct = new DistinctSketch(Math.min(capacity, DISTINCT_SAMPLE));
    }

    void add(@Nullable Object cell, TableRow row, DateReader reader) {
        Object value = Cells.value(cell, row.mark());
        if (cell == null || value == null) {
            missing++;
        } else if (value instanceof Double number && role != Role.CATEGORICAL) {
            if (!isWrittenAsDate(number, reader) || !addDate(value, row, reader)) {
                addNumber(cell, number, row);
            }
        } else if (value instanceof String || !addVector(value, row)) {
            String key = String.valueOf(Cells.key(cell, value));
            addLevel(key, 1);
            if (value instanceof Boolean flag) {
                booleans++;
                values.add(flag ? 1 : 0, 1);
            } else if (role == Role.CATEGORICAL || !addDate(value, row, reader)) {
                addWord(key, row);
            }
        }
    }

    /** 20240131 is a date only under a pattern such as yyyyMMdd. */
    private static boolean isWrittenAsDate(double number, DateReader reader) {
        return number >= 100_000
                && reader.hasPattern()
                && reader.format().chars().allMatch(Character::isLetter);
    }

    private void addNumber(Object cell, double number, TableRow row) {
        numbers.add(cell, row);
        values.add(number, 1);
        min = Math.min(min, number);
        max = Math.max(max, number);
        if (number != Math.rint(number)) {
            fractions++;
        } else {
            // Long codes that differ in their last digits would be one double.
            distinct.add(Math.abs(number) < 0x1p53 ? CellHash.of(number) : CellHash.of(cell.toString()), 1);
        }
    }

    private void addWord(String key, TableRow row) {
        words.add(key, row);
        sentences += hasFourWords(key) ? 1 : 0;
        distinct.add(CellHash.of(key), 1);
        if (isAmount(key)) {
            amounts.add(key, row);
        }
    }

    private static boolean hasFourWords(String text) {
        int second = text.indexOf(' ', text.indexOf(' ') + 1);
        return second > 0 && text.indexOf(' ', second + 1) > 0;
    }

    static boolean isAmount(String text) {
        return text.length() <= LONGEST_AMOUNT
                && Cells.hasDigit(text)
                && AMOUNT.matcher(text).matches();
    }

    private boolean addDate(Object value, TableRow row, DateReader reader) {
        boolean open = reader.format().isEmpty() && value instanceof String text && DateReader.hasOrder(text);
        LocalDateTime dayFirst = (open ? DateReader.DAY_FIRST : reader).read(value);
        LocalDateTime monthFirst = open ? DateReader.MONTH_FIRST.read(value) : dayFirst;
        LocalDateTime either = dayFirst != null ? dayFirst : monthFirst;
        if (either == null) {
            return false;
        }
        dates.add(value, row);
        hasDate |= !either.toLocalDate().equals(LocalDate.EPOCH);
        hasTime |= !either.toLocalTime().equals(LocalTime.MIDNIGHT);
        if (dayFirst == null) {
            onlyMonthFirst.add(value, row);
        } else if (monthFirst == null) {
            onlyDayFirst.add(value, row);
        } else if (!dayFirst.equals(monthFirst)) {
            eitherWay.add(value, row);
        }
        dayFirstSeconds.add((double) either.toEpochSecond(ZoneOffset.UTC), 1);
        monthFirstSeconds.add((double) (monthFirst != null ? monthFirst : either).toEpochSecond(ZoneOffset.UTC), 1);
        return true;
    }

    private boolean addVector(Object value, TableRow row) {
        double[] vector = Cells.vector(value, row.mark(), name);
        if (vector == null) {
            return false;
        }
        if (vectors == null) {
            vectors = new VectorProfile(name, vector.length);
        }
        vectors.add(vector);
        return true;
    }

    private void addLevel(String key, long count) {
        if (levels != null) {
            levels.merge(key, count, Long::sum);
            if (levels.size() > capacity) {
                levels = null;
            }
        }
    }

    void merge(ColumnProfile other) {
        missing += other.missing;
        booleans += other.booleans;
        fractions += other.fractions;
        sentences += other.sentences;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        numbers.merge(other.numbers);
        values.merge(other.values);
        distinct.merge(other.distinct);
        words.merge(other.words);
        amounts.merge(other.amounts);
        dates.merge(other.dates);
        onlyDayFirst.merge(other.onlyDayFirst);
        onlyMonthFirst.merge(other.onlyMonthFirst);
        eitherWay.merge(other.eitherWay);
        dayFirstSeconds.merge(other.dayFirstSeconds);
        monthFirstSeconds.merge(other.monthFirstSeconds);
        hasDate |= other.hasDate;
        hasTime |= other.hasTime;
        if (vectors == null) {
            vectors = other.vectors;
        } else if (other.vectors != null) {
            vectors.merge(other.vectors);
        }
        if (other.levels == null) {
            levels = null;
        } else {
            other.levels.forEach(this::addLevel);
        }
    }

    /** The cells that are not missing, in a column that holds no arrays. */
    long present() {
        return numbers.count() + booleans + words.count() + dates.count();
    }

    /** The number of different texts, or {@link Integer#MAX_VALUE} when there were too many to count. */
    int distinctTexts() {
        return levels == null ? Integer.MAX_VALUE : levels.size();
    }
}
