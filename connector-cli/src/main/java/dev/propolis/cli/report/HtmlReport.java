package dev.propolis.cli.report;

import dev.propolis.History;
import dev.propolis.error.PropolisException;
import java.nio.file.Path;

/** What runs have left in a store, as one HTML file that needs nothing else. */
public final class HtmlReport {
  private HtmlReport() {}

  /**
   * Replaces the file at once with one that only its owner can read, of less than 20 MB.
   *
   * @throws PropolisException if the store cannot be listed, or the file cannot be written
   */
  public static void write(History history, Path file) {
    Page page = Page.load();
    OutputFile.writeOwnerOnly(
        file,
        out -> {
          out.write(page.beforeData());
          new ReportData(history).writeTo(out);
          out.write(page.afterData());
        });
  }
}
