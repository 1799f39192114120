/** Turns values of one Hive type into another, as Hive does. Internal to Propolis. */
@NullMarked
package dev.propolis.convert;

import org.jspecify.annotations.NullMarked;
