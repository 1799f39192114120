/**
 * What Sync, Profile and Scan return: immutable values that round-trip through {@link
 * dev.propolis.result.Json}. Values from a table are held as {@link
 * dev.propolis.result.PlainValues} spells them.
 */
@NullMarked
package dev.propolis.result;

import org.jspecify.annotations.NullMarked;
