package dev.propolis.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a number of bytes, such as {@code 512m}. */
final class Size implements CommandLine.ITypeConverter<Long> {
  static final String EXPECTED = "a size such as 512m or 2g";

  private static final Pattern FORM =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,6})?) ?(?:([kmgt])i?)?b?");

  @Override
  public Long convert(String size) {
    Matcher parts = FORM.matcher(size.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new CommandLine.TypeConversionException(
          "it takes " + EXPECTED + ", but is '" + size + "'");
    }
    int power = parts.group(2) == null ? 0 : 1 + "kmgt".indexOf(parts.group(2));
    return (long) (Double.parseDouble(parts.group(1)) * Math.pow(1024, power));
  }
}
