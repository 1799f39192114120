package dev.propolis.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.batch.FlatColumn;
import dev.propolis.convert.HiveText;
import dev.propolis.type.HiveType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileStateTest {
  @ParameterizedTest
  @CsvSource({
    "bigint, 50",
    "bigint, 90000",
    "double, 50",
    "double, 90000",
    "string, 50",
    "string, 90000",
    "'decimal(38,2)', 50",
    "'decimal(38,2)', 6000"
  })
  void storedStatesMergeToTheSameProfile(String typeName, int range) throws IOException {
    HiveType type = HiveType.parse(typeName);
    FlatColumn column =
        FlatColumn.of(
            type,
            new Random(range)
                .ints(30_000, 0, range)
                .mapToObj(
                    n -> n % 11 == 0 ? null : HiveText.parse(type, n % 11 == 1 ? "NaN" : n + ".25"))
                .toList());

    ProfileState total = Profiles.empty(type);
    for (ProfileState split : Profiles.splits(column, 5)) {
      total = read(type, bytes(total));
      total.merge(read(type, bytes(split)));
    }

    assertThat(total.profiles()).containsExactly(Profiles.of(column, 5));
    assertThat(total.profiles().get(0).distinctIsExact()).isEqualTo(range < 4096);
    assertThat(bytes(read(type, bytes(total)))).isEqualTo(bytes(total));
  }

  @Test
  void anotherVersionIsRefused() throws IOException {
    byte[] bytes = bytes(Profiles.split(Profiles.longs(1, 2), 0, 2));
    bytes[0] = 99;

    assertThatThrownBy(() -> read(HiveType.BIGINT, bytes))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("version 99");
  }

  private static byte[] bytes(ProfileState state) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    state.writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static ProfileState read(HiveType type, byte[] bytes) throws IOException {
    ProfileState state = Profiles.empty(type);
    state.readFrom(new DataInputStream(new ByteArrayInputStream(bytes)));
    return state;
  }
}
