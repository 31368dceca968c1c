package localsvm.core.columns;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema.Feature;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/**
 * Dates or times, as a number for the trend and one for each cycle.
 *
 * @param fill what a missing cell becomes, in seconds since 1970
 */
public record DateColumn(String name, DateReader reader, List<Part> parts, long fill, boolean indicator)
        implements EncodedColumn.Input {
    private static final double SECONDS_PER_DAY = 86_400;

    /** The constants' names are part of the saved format. */
    public enum Part {
        DAYS("days since 1970"),
        DAY_OF_YEAR("day of year"),
        DAY_OF_WEEK("day of week"),
        HOUR("hour of day");

        private final String words;

        Part(String words) {
            this.words = words;
        }

        double of(LocalDateTime moment) {
            double seconds = moment.toLocalTime().toNanoOfDay() / 1e9;
            return switch (this) {
                case DAYS -> moment.toLocalDate().toEpochDay() + seconds / SECONDS_PER_DAY;
                case DAY_OF_YEAR -> moment.getDayOfYear();
                case DAY_OF_WEEK -> moment.getDayOfWeek().getValue();
                case HOUR -> seconds / 3_600;
            };
        }
    }

    public DateColumn {
        parts = List.copyOf(parts);
    }

    @Override
    public List<Feature> features() {
        List<Feature> features = new ArrayList<>();
        for (Part part : parts) {
            features.add(EncodedColumn.number(name + " (" + part.words + ")"));
        }
        if (indicator) {
            features.add(EncodedColumn.indicator(name));
        }
        return features;
    }

    @Override
    public Outcome encode(@Nullable Object cell, DecimalMark mark, double[] out, int at) {
        Object value = Cells.value(cell, mark);
        LocalDateTime moment = value == null ? LocalDateTime.ofEpochSecond(fill, 0, ZoneOffset.UTC) : read(value);
        for (int i = 0; i < parts.size(); i++) {
            out[at + i] = parts.get(i).of(moment);
        }
        if (value == null && indicator) {
            out[at + parts.size()] = 1;
        }
        return value == null ? Outcome.FILLED : Outcome.READ;
    }

    private LocalDateTime read(Object value) {
        LocalDateTime moment = reader.read(value);
        if (moment != null) {
            return moment;
        }
        if (reader.format().isEmpty() && DateReader.DAY_FIRST.read(value) != null) {
            throw new BadInputException(ambiguous(name, value));
        }
        throw new BadInputException(Message.of(
                "column " + Cells.show(name) + " holds dates" + formatNote() + ", but has "
                        + Cells.show(value instanceof Double number ? Cells.spell(number) : value)
                        + "; write it as 2026-01-31, or give ",
                OptionName.DATE_FORMAT));
    }

    public static Message ambiguous(String column, Object value) {
        return Message.of(
                "column " + Cells.show(column) + " has the date " + Cells.show(value)
                        + ", whose day and month could be either way round; write it as 2026-01-31, or give ",
                OptionName.DATE_FORMAT,
                " day-first or month-first");
    }

    private String formatNote() {
        return reader.format().isEmpty() ? "" : " (" + reader.format() + ")";
    }

    @Override
    public String describe() {
        return "date" + formatNote() + ", as "
                + parts.stream().map(part -> part.words).collect(Collectors.joining(", "))
                + (indicator ? "; missing cells become the median date" : "");
    }
}
