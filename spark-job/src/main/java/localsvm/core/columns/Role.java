package localsvm.core.columns;

/** What the user's settings make of a column. */
public enum Role {
    LABEL,
    WEIGHT,
    ID,
    IGNORED,
    /** A feature, unless its cells show it to be an identifier. */
    CANDIDATE,
    /** Named as a feature. */
    FEATURE,
    /** Named as a categorical feature. */
    CATEGORICAL
}
