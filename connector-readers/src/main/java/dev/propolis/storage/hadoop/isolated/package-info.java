/**
 * The classes that name Hadoop's types. They are loaded only by {@code PrivateHadoop}, and nothing
 * outside refers to them but by name.
 */
@NullMarked
package dev.propolis.storage.hadoop.isolated;

import org.jspecify.annotations.NullMarked;
