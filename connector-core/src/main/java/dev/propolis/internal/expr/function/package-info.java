/** Hive's operators and functions: the type of each result, and its values for a whole batch. */
@NullMarked
package dev.propolis.internal.expr.function;

import org.jspecify.annotations.NullMarked;
