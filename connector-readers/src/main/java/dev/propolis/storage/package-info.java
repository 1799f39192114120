/** Lists directories and reads byte ranges. Internal to Propolis. */
@NullMarked
package dev.propolis.storage;

import org.jspecify.annotations.NullMarked;
