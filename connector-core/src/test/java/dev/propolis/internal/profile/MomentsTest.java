package dev.propolis.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.propolis.batch.FlatColumn;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentsTest {
  private static final int ROWS = 10_000;

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, Long.MAX_VALUE})
  void sumsOfLongsDoNotOverflow(long value) {
    FieldProfile profile = profile(HiveType.BIGINT, row -> value);

    assertThat(profile.sum())
        .isEqualTo(BigInteger.valueOf(value).multiply(BigInteger.valueOf(ROWS)));
    assertThat(profile.stdDev()).isZero();
  }

  @Test
  void sumsOfDecimalsGrowPast38Digits() {
    FieldProfile profile = profile(HiveType.decimal(38, 0), row -> new BigDecimal("9".repeat(38)));

    assertThat(profile.sum()).isEqualTo("9".repeat(38) + "0000");
    assertThat(profile.stdDev()).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1e9 + 0.1, Double.MAX_VALUE, Double.MIN_VALUE})
  void equalDoublesDoNotDeviate(double value) {
    FieldProfile profile = profile(HiveType.DOUBLE, row -> value);

    assertThat(profile.mean()).isEqualTo(value);
    assertThat(profile.stdDev()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1e15, 1000000000000001",
    "1e308, 1.7e308",
    "-1.7e308, 1.7e308",
    "1e-300, 3e-300",
    "1e-310, 3e-310",
    "1e-300, 1e300"
  })
  void doublesDeviateRightlyAtAnyMagnitude(double low, double high) {
    FieldProfile profile = profile(HiveType.DOUBLE, row -> row % 2 == 0 ? low : high);

    assertDeviation(profile, new BigDecimal(low), new BigDecimal(high));
  }

  @ParameterizedTest
  @CsvSource({
    "bigint, 9223372036854775806, 9223372036854775807",
    "bigint, -9223372036854775808, 9223372036854775807",
    "'decimal(38,0)', 99999999999999999999999999999999999998, 99999999999999999999999999999999999999",
    "'decimal(38,0)', -99999999999999999999999999999999999999, 99999999999999999999999999999999999999"
  })
  void exactNumbersDeviateRightlyAtAnyOffset(String type, BigDecimal low, BigDecimal high) {
    assertDeviation(profile(HiveType.parse(type), row -> row % 2 == 0 ? low : high), low, high);
  }

  private static void assertDeviation(FieldProfile profile, BigDecimal low, BigDecimal high) {
    BigDecimal half = new BigDecimal("0.5");
    double deviation =
        high.subtract(low).multiply(half).doubleValue() * Math.sqrt(ROWS / (ROWS - 1.0));
    double mean = high.add(low).multiply(half).doubleValue();
    assertThat(profile.stdDev() / deviation).isCloseTo(1, within(1e-11));
    assertThat(profile.mean()).isCloseTo(mean, within(Math.ulp(mean)));
  }

  private static FieldProfile profile(HiveType type, IntFunction<Object> value) {
    return Profiles.of(FlatColumn.of(type, IntStream.range(0, ROWS).mapToObj(value).toList()), 3);
  }
}
