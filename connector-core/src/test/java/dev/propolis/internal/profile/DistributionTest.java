package dev.propolis.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.result.FieldProfile;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void figuresAreExactUpToTheLimitAndFlaggedPastIt(int splits) {
    FieldProfile atLimit =
        Profiles.of(
            Profiles.longs(LongStream.range(0, 3 * 4096).map(row -> row % 4096).toArray()), splits);
    FieldProfile past =
        Profiles.of(
            Profiles.longs(LongStream.range(0, 3 * 4097).map(row -> row % 4097).toArray()), splits);

    assertThat(atLimit.distinctIsExact()).isTrue();
    assertThat(atLimit.distinctCount()).isEqualTo(4096);
    assertThat(List.of(atLimit.q1(), atLimit.median(), atLimit.q3()))
        .containsExactly(1023L, 2047L, 3071L);
    assertThat(atLimit.topValues()).hasSize(10).startsWith(new FieldProfile.TopValue(0L, 3, false));
    assertThat(past.distinctIsExact()).isFalse();
    assertThat(past.distinctCount()).isBetween(4097L, 4178L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 40})
  void heavyValuesAreFoundEvenIfTheyComeLate(int splits) {
    int rows = 500_000;
    long[] values =
        LongStream.range(0, rows)
            .map(row -> row % 20 == 0 ? -1 : row >= rows - 10_000 ? -2 : row % 100 == 1 ? -3 : row)
            .toArray();

    List<FieldProfile.TopValue> top = Profiles.of(Profiles.longs(values), splits).topValues();

    assertThat(top).extracting(FieldProfile.TopValue::value).containsExactly(-1L, -2L, -3L);
    for (FieldProfile.TopValue found : top) {
      long truth = LongStream.of(values).filter(value -> found.value().equals(value)).count();
      assertThat(found.count()).isBetween(truth - rows / 200, truth);
    }
  }

  /** In any few splits, the late value has fewer rows than each of hundreds of earlier ones. */
  @ParameterizedTest
  @ValueSource(ints = {300, 1000})
  void aLateValueOvertakesManyEarlierOnes(int earlyValues) {
    int early = 500 * earlyValues;
    int rows = early + 300_000;
    long[] values =
        LongStream.range(0, rows)
            .map(row -> row < early ? row % earlyValues : row % 20 == 0 ? -1 : row)
            .toArray();

    FieldProfile.TopValue top = Profiles.of(Profiles.longs(values), rows / 2000).topValues().get(0);

    assertThat(top.value()).isEqualTo(-1L);
    assertThat(top.count()).isBetween(15_000L - rows / 200, 15_000L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40})
  void aUniqueColumnHasNoTopValues(int splits) {
    FieldProfile profile =
        Profiles.of(Profiles.longs(LongStream.range(0, 100_000).toArray()), splits);

    assertThat(profile.topValues()).isEmpty();
    assertThat(profile.distinctCount()).isBetween(98_000L, 100_000L);
  }
}
