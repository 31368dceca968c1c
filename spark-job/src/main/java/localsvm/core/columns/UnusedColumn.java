package localsvm.core.columns;

/** A column that is neither feature nor label. {@code reason} is empty unless it is ignored. */
public record UnusedColumn(String name, Role role, String reason) implements EncodedColumn {
    @Override
    public String describe() {
        return switch (role) {
            case WEIGHT -> "row weight";
            case ID -> "row id";
            default -> "ignored: " + reason;
        };
    }

    public static UnusedColumn ignored(String name, String reason) {
        return new UnusedColumn(name, Role.IGNORED, reason);
    }
}
