package dev.propolis.internal.support;

/** Names that may hold {@code *} and {@code ?}. */
public final class Globs {
  private Globs() {}

  public static boolean isOne(String name) {
    return name.contains("*") || name.contains("?");
  }
}
