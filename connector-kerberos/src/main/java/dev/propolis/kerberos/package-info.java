/** One Kerberos identity per connection, apart from the JVM's own Kerberos settings. */
@NullMarked
package dev.propolis.kerberos;

import org.jspecify.annotations.NullMarked;
