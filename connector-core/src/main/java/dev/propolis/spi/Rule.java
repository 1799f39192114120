package dev.propolis.spi;

import dev.propolis.error.PropolisException;
import java.io.Serializable;
import java.util.Set;

/**
 * A kind of check. A rule keeps no state, because threads share it. It is serialized only when a
 * job runs on a cluster.
 */
public interface Rule extends Serializable {
  /** The name that checks use, such as {@code notNull}. */
  String id();

  /** The properties that a check may have. Any other is refused by name. */
  default Set<String> properties() {
    return Set.of();
  }

  /**
   * Says what one check asserts about its table. This runs before any data is read.
   *
   * @throws PropolisException if the check makes no sense; that check alone becomes an error
   */
  Assertion bind(CheckContext check);
}
