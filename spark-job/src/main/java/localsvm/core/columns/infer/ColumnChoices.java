package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DateReader;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.columns.UnusedColumn;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/** The user's settings, checked against a table's columns: the role of each, the task, and how dates are spelled. */
public final class ColumnChoices implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Each column is a name, a position from 1, or "last". No {@code features} means all the other columns. */
    public record Request(
            @Nullable TaskType task,
            String label,
            List<String> features,
            List<String> ignore,
            List<String> categorical,
            Map<Role, String> auxiliary,
            @Nullable String dateFormat) {}

    final List<String> names;
    final List<Role> roles;
    final List<String> reasons;
    final @Nullable TaskType task;
    final DateReader dates;
    final ColumnEncoding.Layout layout;
    final String where;

    /** The columns that are ignored only for their type. */
    final List<Integer> leftOut = new ArrayList<>();

    /**
     * @param unusable the columns whose type cannot give features, each with that type
     * @param origin the file or table, for messages; may be empty
     */
    public ColumnChoices(
            Request request,
            List<String> names,
            Map<String, String> unusable,
            ColumnEncoding.Layout layout,
            String origin) {
        this.names = List.copyOf(names);
        this.task = request.task() == null && request.auxiliary().containsKey(Role.EXPOSURE)
                ? TaskType.REGRESSION
                : request.task();
        this.dates = DateReader.of(request.dateFormat() == null ? "" : request.dateFormat());
        this.layout = layout;
        this.where = TableRow.where(origin, 0);
        roles = new ArrayList<>(Collections.nCopies(names.size(), Role.CANDIDATE));
        reasons = new ArrayList<>(Collections.nCopies(names.size(), UnusedColumn.SAVED_IGNORED));

        Names finder = new Names(names);
        assign(finder, List.of(request.label()), Role.LABEL);
        request.auxiliary().forEach((role, column) -> assign(finder, List.of(column), role));
        assign(finder, request.ignore(), Role.IGNORED);
        assign(finder, request.features(), Role.FEATURE);
        assign(finder, request.categorical(), Role.CATEGORICAL);
        for (int i = 0; i < names.size(); i++) {
            String type = unusable.get(names.get(i));
            if (roles.get(i) == Role.CANDIDATE
                    && (type != null || !request.features().isEmpty())) {
                roles.set(i, Role.IGNORED);
                if (request.features().isEmpty()) {
                    leftOut.add(i);
                }
                reasons.set(i, type != null ? "its type is " + type : UnusedColumn.SAVED_UNLISTED);
            } else if (type != null && roles.get(i) != Role.IGNORED && roles.get(i) != Role.ID) {
                throw unusable(names.get(i), type);
            }
        }
        ColumnEncoding.checkWidth(
                roles.stream().filter(ColumnChoices::isFeature).count());
    }

    public static BadInputException unusable(String column, String type) {
        return new BadInputException("column " + Cells.show(column) + " has the type " + type
                + "; turn it into numbers, text or dates first");
    }

    static boolean isFeature(Role role) {
        return role == Role.CANDIDATE || role == Role.FEATURE || role == Role.CATEGORICAL;
    }

    private void assign(Names finder, List<String> references, Role role) {
        for (String reference : references) {
            int index = finder.resolve(reference, role.option());
            Role held = roles.get(index);
            if (held == Role.CANDIDATE || (held == Role.FEATURE && role == Role.CATEGORICAL)) {
                roles.set(index, role);
            } else if (held != role && !(role == Role.IGNORED && held != Role.LABEL)) {
                throw new BadInputException(Message.of(
                        "column " + Cells.show(names.get(index)) + " is given to both ",
                        held.option(),
                        " and ",
                        role.option(),
                        "; take it out of one"));
            }
        }
    }

    public int labelIndex() {
        return roles.indexOf(Role.LABEL);
    }

    /** Whether fitting reads the cells of the column at {@code index}. */
    public boolean reads(int index) {
        return roles.get(index) == Role.LABEL || isFeature(roles.get(index));
    }
}
