package dev.propolis.cli;

import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.support.Globs;
import java.util.Locale;

/** Such as {@code sales.orders}, {@code sales} or {@code sales.fact_*}. */
record TablePattern(String text) {
  TablePattern {
    text = text.strip().replace("`", "").toLowerCase(Locale.ROOT);
  }

  boolean isName() {
    return text.contains(".") && !Globs.isOne(text);
  }

  boolean matches(String database, String table) {
    return LikePattern.ofGlob(text).matches(text.contains(".") ? database + "." + table : database);
  }
}
