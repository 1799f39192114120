/** The statistics of a profile, each written once for plain values and dictionary entries alike. */
@NullMarked
package dev.propolis.internal.profile;

import org.jspecify.annotations.NullMarked;
