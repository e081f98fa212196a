package dev.cartwheel.store;

import dev.cartwheel.id.IdsUnavailableException;
import java.sql.SQLException;
import java.util.Set;
import org.springframework.transaction.TransactionException;

/** What a failure says about the work that met it. */
public enum Fault {
    /** Nothing: a server is unwell. If a commit was under way, it may have happened. */
    OUTAGE,
    /** It lost a race for locks, and was rolled back. */
    DEADLOCK,
    /** Another transaction stored the same key first; a fresh look will find it. */
    DUPLICATE,
    /** The work itself is wrong, and would fail again. */
    BAD_WORK;

    private static final int ER_DUP_ENTRY = 1062;
    private static final int ER_LOCK_DEADLOCK = 1213;

    /**
     * What MySQL files under the catch-all state: text that a column's character set cannot be
     * compared with (1267, 1270, 1271, 3988) or hold (1366), and a broken CHECK (3819).
     */
    private static final Set<Integer> BAD_DATA = Set.of(1267, 1270, 1271, 3988, 1366, 3819);

    public static Fault of(Throwable failure) {
        boolean infrastructure = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IdsUnavailableException) {
                return OUTAGE;
            }
            if (cause instanceof SQLException refusal) {
                return ofSql(refusal);
            }
            infrastructure |= cause instanceof TransactionException;
        }
        return infrastructure ? OUTAGE : BAD_WORK;
    }

    /** Anything not known to be the data's fault is an outage, so that no good work is given up. */
    private static Fault ofSql(SQLException refusal) {
        String state = String.valueOf(refusal.getSQLState());
        return switch (refusal.getErrorCode()) {
            case ER_DUP_ENTRY -> DUPLICATE;
            case ER_LOCK_DEADLOCK -> DEADLOCK;
            default ->
                    state.startsWith("22")
                                    || state.startsWith("23")
                                    || BAD_DATA.contains(refusal.getErrorCode())
                            ? BAD_WORK
                            : OUTAGE;
        };
    }

    /** Whether the same work could succeed later. */
    public boolean passes() {
        return this == OUTAGE || this == DEADLOCK;
    }
}
