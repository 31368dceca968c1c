package localsvm.core.columns.infer;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import localsvm.core.columns.CategoryColumn;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DateColumn;
import localsvm.core.columns.DateReader;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/** Decides from its profile what a feature column is, and refuses one that could be misread. */
final class ColumnRules {
    /** More different values than this are not a handful of codes. */
    private static final int MANY = 20;

    private static final int FEW_WORDS = 3;
    private static final Pattern ROW_NAMES = Pattern.compile("_c0|Unnamed: 0|__index_level_0__");
    private static final Pattern ID_NAME =
            Pattern.compile("(?i:(.*[ ._-])?(id|uuid|key|index|idx|rownames?))|.*\\p{Ll}(Id|ID)");
    private static final Pattern TIME_NAME =
            Pattern.compile("(?i)t|ts|.*(time|date|year|month|week|day|hour|minute|second|epoch|period).*");

    enum Kind {
        EMPTY,
        IDENTIFIER,
        NUMBER,
        DATE,
        VECTOR,
        CATEGORY
    }

    private ColumnRules() {}

    static Kind kind(ColumnProfile column) {
        long present = column.present();
        if (column.vectors != null) {
            return Kind.VECTOR;
        }
        if (present == 0) {
            return Kind.EMPTY;
        }
        if (column.role == Role.CATEGORICAL) {
            return Kind.CATEGORY;
        }
        boolean optional = column.role == Role.CANDIDATE;
        boolean unnamed = ROW_NAMES.matcher(column.name).matches();
        long numbers = column.numbers.count();
        if (numbers + column.booleans == present) {
            return optional && isRowNumber(column, unnamed) ? Kind.IDENTIFIER : Kind.NUMBER;
        }
        if (column.dates.count() == present) {
            return Kind.DATE;
        }
        boolean distinct = column.fractions == 0 && column.distinct.distinctShareAtLeast(0.95, present);
        if (optional && distinct && (unnamed || ID_NAME.matcher(column.name).matches())) {
            return Kind.IDENTIFIER;
        }
        refuseStrays(column);
        return optional && distinct && present >= MANY ? Kind.IDENTIFIER : Kind.CATEGORY;
    }

    /** Whole numbers that never repeat, and that are named as an id or are too dense to be measurements. */
    private static boolean isRowNumber(ColumnProfile column, boolean unnamed) {
        long count = column.numbers.count();
        if (column.fractions > 0 || column.booleans > 0) {
            return false;
        }
        boolean timestamps = areTimestamps(column.min, column.max);
        if (unnamed) {
            // An index that pandas wrote repeats when frames were concatenated.
            return !timestamps;
        }
        if (count < MANY) {
            return false;
        }
        if (ID_NAME.matcher(column.name).matches() && column.distinct.distinctShareAtLeast(0.95, count)) {
            return true;
        }
        return column.max - column.min < 2.0 * count
                && column.distinct.distinctShareAtLeast(1, count)
                && !timestamps
                && !TIME_NAME.matcher(column.name).matches();
    }

    /** Seconds, or thousandths of them and so on, from about 1980 to 2100; or dates written as 20240131. */
    private static boolean areTimestamps(double min, double max) {
        for (double unit = 1; unit <= 1e9; unit *= 1e3) {
            if (min >= 3e8 * unit && max <= 4.1e9 * unit) {
                return true;
            }
        }
        return min >= 19_000_101 && max <= 21_001_231;
    }

    private static void refuseStrays(ColumnProfile column) {
        long present = column.present();
        long numbers = column.numbers.count();
        String name = "column " + Cells.show(column.name);
        Message orElse = Message.of(", or name the column in ", OptionName.CATEGORICAL, " or ", OptionName.IGNORE);
        if (2 * column.dates.count() > present) {
            Sighting stray = column.words.count() > 0 ? column.words : column.numbers;
            throw new BadInputException(Message.of(
                    stray.where() + name + " holds dates, but has "
                            + (stray.count() > 0 ? stray.show() : "true or false")
                            + "; correct or empty that cell, give ",
                    OptionName.DATE_FORMAT,
                    orElse));
        }
        boolean mostlyAmounts = 10 * (numbers + column.amounts.count()) >= 9 * present;
        if (column.amounts.count() > 0 && mostlyAmounts && (numbers > 0 || column.distinctTexts() > MANY)) {
            throw new BadInputException(Message.of(
                    column.amounts.where() + name + " holds numbers, but has " + column.amounts.show()
                            + "; write plain numbers with no unit or currency",
                    Message.ifText(", give ", OptionName.DECIMAL),
                    orElse));
        }
        boolean placeholders = column.distinctTexts() <= FEW_WORDS && column.values.distinct() > MANY;
        if (2 * numbers >= present || placeholders) {
            Sighting stray = column.words.count() > 0 ? column.words : column.dates;
            throw new BadInputException(Message.of(
                    stray.where() + name + " holds numbers, but has " + stray.show() + "; correct or empty that cell",
                    orElse));
        }
    }

    static DateColumn date(ColumnProfile column, DateReader given) {
        Sighting dayFirst = column.onlyDayFirst;
        Sighting monthFirst = column.onlyMonthFirst;
        if (dayFirst.count() > 0 && monthFirst.count() > 0) {
            throw new BadInputException(monthFirst.where() + "column " + Cells.show(column.name) + " has both "
                    + Cells.show(monthFirst.text()) + " and " + Cells.show(dayFirst.text())
                    + "; write all its dates with day and month in one order");
        }
        DateReader reader = given;
        if (dayFirst.count() + monthFirst.count() > 0) {
            reader = dayFirst.count() > 0 ? DateReader.DAY_FIRST : DateReader.MONTH_FIRST;
        } else if (column.eitherWay.count() > 0) {
            throw new BadInputException(
                    Message.of(column.eitherWay.where(), DateColumn.ambiguous(column.name, column.eitherWay.text())));
        }
        List<DateColumn.Part> parts = new ArrayList<>();
        if (column.hasDate || !column.hasTime) {
            parts.addAll(List.of(DateColumn.Part.DAYS, DateColumn.Part.DAY_OF_YEAR, DateColumn.Part.DAY_OF_WEEK));
        }
        if (column.hasTime) {
            parts.add(DateColumn.Part.HOUR);
        }
        double median = (monthFirst.count() > 0 ? column.monthFirstSeconds : column.dayFirstSeconds).median();
        return new DateColumn(column.name, reader, parts, (long) median, column.missing > 0);
    }

    /** Whether the profile's own counts are not all of the column's categories. */
    static boolean needsRecount(ColumnProfile column) {
        return column.levels == null || column.numbers.count() > 0 || column.dates.count() > 0;
    }

    static CategoryColumn category(ColumnProfile column, @Nullable LevelCounts recount, Consumer<Message> warn) {
        LevelCounts counts = recount != null ? recount : new LevelCounts();
        if (recount == null && column.levels != null) {
            column.levels.forEach(counts::add);
        }
        boolean missing = column.missing > 0;
        int room = FeatureSchema.MAX_CATEGORIES - (missing ? 1 : 0);
        List<String> frequent = counts.mostFrequent();
        boolean other = frequent.size() > room;
        List<String> kept = new ArrayList<>(other ? frequent.subList(0, room - 1) : frequent);
        kept.sort(Cells.BY_CODE_POINT);
        warnOfLookAlikes(column.name, kept, warn);
        return new CategoryColumn(column.name, kept, other, missing);
    }

    /** "Paris" and "paris." may be one value typed twice, or two codes: only the user knows. */
    static void warnOfLookAlikes(String column, List<String> values, Consumer<Message> warn) {
        Map<String, String> seen = new HashMap<>();
        for (String value : values) {
            String folded = Names.fold(Normalizer.normalize(value, Normalizer.Form.NFKC));
            String twin =
                    seen.putIfAbsent(folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded, value);
            if (twin != null) {
                warn.accept(Message.of("column " + Cells.show(column) + " has both " + Cells.show(twin) + " and "
                        + Cells.show(value) + ", which count as different; spell them alike if they are one"));
                return;
            }
        }
    }
}
