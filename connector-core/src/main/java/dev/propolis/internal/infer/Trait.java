package dev.propolis.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.convert.HiveText;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.Label;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A field and its profile, as masked, so that no masked value can find its way into a check. */
record Trait(Field field, FieldProfile profile, long rows) {
  // Hive lowers camel case, so the longer words count inside a name too.
  private static final Pattern TIME_NAME =
      Pattern.compile(
          words("dt|ds|day|hour|hr|ymd|time|ts|at|epoch").pattern()
              + "|date|week(?!day|end)|month|quarter|year|period|yyyy");
  private static final Pattern CALENDAR_VALUE =
      Pattern.compile(
          "(?i)(?<!\\d)20[1-9]\\d(\\d\\d){0,2}(?!\\d)|"
              + words(
                      "jan(uary)?|feb(ruary)?|march|april|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?|q[1-4]")
                  .pattern());
  private static final Pattern ID_NAME =
      Pattern.compile(
          words("id|key|uuid|guid|seq|sequence|no|nr|number|ref|sku|serial").pattern()
              + "|[a-z]key$");
  private static final Pattern MOVING_NAME =
      words("version|release|build|batch|run|offset|revision");
  private static final Pattern FUTURE_NAME =
      words("due|expir\\w*|end|ends|until|to|schedul\\w*|next|planned|eta|renew\\w*|deadline");

  private static Pattern words(String alternatives) {
    return Pattern.compile("(?<![a-z])(?:" + alternatives + ")(?![a-z])");
  }

  static boolean isNamedForTime(Field field) {
    return field.type().isTemporal() || TIME_NAME.matcher(field.name()).find();
  }

  String name() {
    return field.name();
  }

  HiveType type() {
    return field.type();
  }

  long values() {
    return rows - profile.nullCount();
  }

  long distinct() {
    return requireNonNullElse(profile.distinctCount(), 0L);
  }

  boolean isComplete() {
    return profile.nullCount() == 0;
  }

  boolean isNamedAsId() {
    return (type().isText() || (type().isExactNumber() && type().scale() == 0))
        && ID_NAME.matcher(name()).find();
  }

  /** Whether its name or label says that new values are to come, whatever has been seen so far. */
  boolean movesOn() {
    return isNamedAsId()
        || MOVING_NAME.matcher(name()).find()
        || isNamedForTime(field)
        || profile.label() == Label.DATE
        || (isCategorical()
            && profile.histogram().stream()
                .allMatch(bucket -> CALENDAR_VALUE.matcher(bucket.value().toString()).find()));
  }

  boolean mayLieAhead() {
    return FUTURE_NAME.matcher(name()).find();
  }

  boolean showsValues() {
    return !profile.masked() && profile.min() != null;
  }

  /** Whether it is a number or a time whose bounds are known and finite. */
  boolean isMeasurable() {
    return showsValues()
        && (type().isNumber() || type().isTemporal())
        && profile.nanCount() + profile.infiniteCount() == 0;
  }

  /** Whether its histogram lists every value. */
  boolean isCategorical() {
    return showsValues()
        && !type().isTemporal()
        && !type().isFloatingPoint()
        && !type().equals(HiveType.BINARY)
        && !profile.histogram().isEmpty()
        && profile.histogram().get(0).upper() == null;
  }

  double min() {
    return position(profile.min());
  }

  double max() {
    return position(profile.max());
  }

  double median() {
    return position(profile.median());
  }

  /** A number, or a time as seconds since 1970. */
  double position(@Nullable Object value) {
    String text = String.valueOf(PlainValues.of(value));
    return type().isTemporal()
        ? (double)
            ((LocalDateTime) requireNonNull(HiveText.parse(HiveType.TIMESTAMP, text)))
                .toEpochSecond(ZoneOffset.UTC)
        : Double.parseDouble(text);
  }
}
