/** Expressions in Hive's SQL: one parser, and one evaluator that works on whole batches. */
@NullMarked
package dev.propolis.internal.expr;

import org.jspecify.annotations.NullMarked;
