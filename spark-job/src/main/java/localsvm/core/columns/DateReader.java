package localsvm.core.columns;

import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Date;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times. One with a zone is moved to UTC, and any other stays as written, so the machine's time zone
 * plays no part. A time with no date falls on 1970-01-01.
 */
public final class DateReader implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final String TIME = "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)"
            + "(?:[.,](?<fraction>\\d{1,9}))?)? ?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern DATE = Pattern.compile(
            "(?<a>\\d{1,4}|[a-z]{3,9})(?<between>[-/. ])(?<b>\\d{1,2}|[a-z]{3,9}),?\\k<between>(?<c>\\d{1,4})"
                    + "(?:(?:T|,? )" + TIME + ")?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern TIME_ALONE = Pattern.compile(TIME, Pattern.CASE_INSENSITIVE);
    private static final int LONGEST = 60;
    private static final int FIRST_SHORT_YEAR = 69;

    static final DateReader UNAMBIGUOUS = new DateReader("");
    public static final DateReader DAY_FIRST = new DateReader("day-first");
    public static final DateReader MONTH_FIRST = new DateReader("month-first");

    private final String format;
    private transient volatile @Nullable DateTimeFormatter formatter;

    private DateReader(String format) {
        this.format = format;
    }

    /** {@code format} is day-first, month-first, a DateTimeFormatter pattern, or empty for none of them. */
    public static DateReader of(String format) {
        DateReader reader = new DateReader(format);
        if (reader.hasPattern()) {
            try {
                reader.formatter();
            } catch (IllegalArgumentException e) {
                throw new BadInputException(
                        Message.of(
                                OptionName.DATE_FORMAT,
                                " " + Cells.show(format)
                                        + " is not day-first, month-first or a pattern such as dd/MM/yyyy"),
                        e);
            }
        }
        return reader;
    }

    public String format() {
        return format;
    }

    public boolean hasPattern() {
        return !format.isEmpty() && !format.equals(DAY_FIRST.format) && !format.equals(MONTH_FIRST.format);
    }

    private DateTimeFormatter formatter() {
        DateTimeFormatter built = formatter;
        if (built == null) {
            // Strict, so that 31 February is refused; strict "yyyy" needs an era.
            built = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(format)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            formatter = built;
        }
        return built;
    }

    /** The moment that a {@link Cells#value} stands for, or null when it is none, or could be two. */
    @Nullable
    public LocalDateTime read(Object value) {
        if (value instanceof String text) {
            return text.length() > LONGEST ? null : readText(text);
        }
        if (value instanceof Double number) {
            return hasPattern() ? readPattern(Cells.spell(number)) : null;
        }
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate().atStartOfDay();
        }
        if (value instanceof Date date) {
            return LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC);
        }
        return value instanceof TemporalAccessor temporal ? fromTemporal(temporal) : null;
    }

    private @Nullable LocalDateTime readText(String text) {
        if (format.equals(DAY_FIRST.format) || format.equals(MONTH_FIRST.format)) {
            return readCommon(text, format.equals(DAY_FIRST.format));
        }
        LocalDateTime patterned = hasPattern() ? readPattern(text) : null;
        if (patterned != null) {
            return patterned;
        }
        LocalDateTime dayFirst = readCommon(text, true);
        if (dayFirst != null && !hasOrder(text)) {
            return dayFirst;
        }
        LocalDateTime monthFirst = readCommon(text, false);
        if (dayFirst == null || monthFirst == null) {
            // A pattern has settled the order, and a date that it refuses may be the other way round.
            return hasPattern() ? null : dayFirst == null ? monthFirst : dayFirst;
        }
        return dayFirst.equals(monthFirst) ? dayFirst : null;
    }

    /** Whether the text starts as 1/2 or 01.02 does, so that the order of day and month matters. */
    public static boolean hasOrder(String text) {
        int at = text.length() > 1 && Character.isDigit(text.charAt(1)) ? 2 : 1;
        return text.length() > at + 1
                && Character.isDigit(text.charAt(0))
                && "-/.".indexOf(text.charAt(at)) >= 0
                && Character.isDigit(text.charAt(at + 1));
    }

    private @Nullable LocalDateTime readPattern(String text) {
        try {
            return fromTemporal(formatter().parse(text));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable LocalDateTime fromTemporal(TemporalAccessor temporal) {
        if (temporal.isSupported(ChronoField.INSTANT_SECONDS)) {
            return LocalDateTime.ofInstant(Instant.from(temporal), ZoneOffset.UTC);
        }
        LocalDate date = temporal.query(TemporalQueries.localDate());
        LocalTime time = temporal.query(TemporalQueries.localTime());
        if (date == null && temporal.isSupported(ChronoField.YEAR) && temporal.isSupported(ChronoField.MONTH_OF_YEAR)) {
            date = LocalDate.of(temporal.get(ChronoField.YEAR), temporal.get(ChronoField.MONTH_OF_YEAR), 1);
        }
        if (date == null && time == null) {
            return null;
        }
        return LocalDateTime.of(date == null ? LocalDate.EPOCH : date, time == null ? LocalTime.MIDNIGHT : time);
    }

    private static @Nullable LocalDateTime readCommon(String text, boolean dayFirst) {
        if (text.length() < 4 || !Cells.hasDigit(text)) {
            return null;
        }
        try {
            Matcher match = DATE.matcher(text);
            if (match.matches()) {
                LocalDate date = date(match, dayFirst);
                return date == null ? null : withTime(date, match);
            }
            match = TIME_ALONE.matcher(text);
            return match.matches() ? withTime(LocalDate.EPOCH, match) : null;
        } catch (DateTimeException | NumberFormatException e) {
            return null;
        }
    }

    private static @Nullable LocalDate date(Matcher match, boolean dayFirst) {
        String a = match.group("a");
        String b = match.group("b");
        String c = match.group("c");
        String between = match.group("between");
        boolean nameFirst = Character.isLetter(a.charAt(0));
        boolean named = nameFirst || Character.isLetter(b.charAt(0));
        if (!named && between.equals(" ")) {
            return null;
        }
        if (!nameFirst && a.length() == 4) {
            return LocalDate.of(Integer.parseInt(a), month(b), Integer.parseInt(c));
        }
        int year = Integer.parseInt(c);
        // 1.2.10 and 12-10-15 are more often versions and codes than dates.
        if (c.length() == 2 && (named || between.equals("/"))) {
            year += year < FIRST_SHORT_YEAR ? 2000 : 1900;
        } else if (c.length() != 4) {
            return null;
        }
        boolean monthFirst = named ? nameFirst : !dayFirst;
        return LocalDate.of(year, month(monthFirst ? a : b), Integer.parseInt(monthFirst ? b : a));
    }

    private static Month month(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (month.name().startsWith(upper)) {
                return month;
            }
        }
        return Month.of(Integer.parseInt(text));
    }

    private static LocalDateTime withTime(LocalDate date, Matcher match) {
        if (match.group("hour") == null) {
            return date.atStartOfDay();
        }
        int hour = Integer.parseInt(match.group("hour"));
        String half = match.group("half");
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String second = match.group("second");
        String fraction = match.group("fraction");
        LocalDateTime local = date.atTime(
                hour,
                Integer.parseInt(match.group("minute")),
                second == null ? 0 : Integer.parseInt(second),
                fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9)));
        String zone = match.group("zone");
        if (zone == null || Character.isLetter(zone.charAt(0))) {
            return local;
        }
        return LocalDateTime.ofInstant(
                OffsetDateTime.of(local, ZoneOffset.of(zone)).toInstant(), ZoneOffset.UTC);
    }
}
