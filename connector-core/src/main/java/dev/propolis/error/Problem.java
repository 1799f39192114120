package dev.propolis.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Why a table, a check or a whole run could not be done.
 *
 * @param code the kind of trouble
 * @param reason present if the code is {@link ErrorCode#DECLINED}
 * @param message the cause and what to do, with no value from any row
 */
public record Problem(ErrorCode code, @Nullable DeclineReason reason, String message)
    implements Serializable {}
