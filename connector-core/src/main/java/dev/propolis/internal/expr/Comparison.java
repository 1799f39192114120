package dev.propolis.internal.expr;

/** A comparison, by what it says when the left side is less, equal or greater. */
public enum Comparison {
  EQUAL("=", false, true, false),
  LESS("<", true, false, false),
  LESS_OR_EQUAL("<=", true, true, false),
  GREATER(">", false, false, true),
  GREATER_OR_EQUAL(">=", false, true, true);

  final String symbol;
  final boolean ifLess;
  final boolean ifEqual;
  final boolean ifGreater;

  Comparison(String symbol, boolean ifLess, boolean ifEqual, boolean ifGreater) {
    this.symbol = symbol;
    this.ifLess = ifLess;
    this.ifEqual = ifEqual;
    this.ifGreater = ifGreater;
  }

  boolean holdsFor(int order) {
    return order < 0 ? ifLess : order == 0 ? ifEqual : ifGreater;
  }

  /** The comparison that says the same with its sides swapped. */
  Comparison mirrored() {
    return switch (this) {
      case EQUAL -> EQUAL;
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER -> LESS;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
    };
  }
}
