package dev.propolis.internal.scan;

import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.privacy.Masking;

/** A table, during its scan. */
public record ScannedTable(Pass pass, ScanSettings settings, Masking masking, Samples samples) {
  static ScannedTable of(Pass pass, ScanSettings settings) {
    Masking masking = settings.privacy().of(pass.table());
    return new ScannedTable(pass, settings, masking, Samples.of(pass, masking));
  }
}
