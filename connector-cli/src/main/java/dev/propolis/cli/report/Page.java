package dev.propolis.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** The report's markup, style and script. It is the same for all data, which the script draws. */
record Page(String beforeData, String afterData) {
  private static final List<String> SCRIPTS =
      List.of(
          "elements.js",
          "charts.js",
          "lists.js",
          "overview.js",
          "fields.js",
          "table.js",
          "search.js",
          "main.js");

  static Page load() {
    String style = resource("report.css");
    String script =
        SCRIPTS.stream().map(Page::resource).collect(joining("\n", "'use strict';\n", ""));
    String html =
        resource("report.html")
            .replace("{{style-hash}}", hash(style))
            .replace("{{script-hash}}", hash(script))
            .replace("{{style}}", style)
            .replace("{{script}}", script);
    String[] halves = html.split(Pattern.quote("{{data}}"), 2);
    return new Page(halves[0], halves[1]);
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      // A browser does the same before it checks the hashes.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** By which the Content-Security-Policy allows this text and no other. */
  private static String hash(String text) {
    try {
      return "sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
