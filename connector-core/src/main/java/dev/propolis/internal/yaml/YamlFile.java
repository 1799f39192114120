package dev.propolis.internal.yaml;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * A YAML file, and how its mistakes are reported.
 *
 * @param name what messages call it
 * @param code the code of every mistake in it
 * @param adviceOnRepeatedKey what follows the message about a key that is given twice
 */
public record YamlFile(String name, ErrorCode code, String adviceOnRepeatedKey) {
  private static final int MAX_CODE_POINTS = 16 << 20;
  private static final int NO_BREAK_SPACE = 0xA0;
  private static final int MAX_ALIASES = 10_000;

  /** The file's documents, which messages call {@code content}. */
  public List<YamlNode> documents(InputStream yaml, String content) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(MAX_CODE_POINTS)
            .setMaxAliasesForCollections(MAX_ALIASES)
            .build();
    List<YamlNode> documents = new ArrayList<>();
    try {
      // Nodes, unlike loaded values, keep their line and the text as typed: 007 stays 007.
      for (Node document : new Compose(settings).composeAllFromInputStream(yaml)) {
        documents.add(new YamlNode(document, this, content));
      }
    } catch (MarkedYamlEngineException e) {
      String line = e.getProblemMark().map(mark -> ", line " + (mark.getLine() + 1)).orElse("");
      String context =
          e.getContextMark()
              .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
              .orElse("");
      throw malformed(name + line, problemOf(e) + context + invisibleCause(e), e);
    } catch (YamlEngineException e) {
      throw malformed(
          name,
          e.getCause() instanceof CharacterCodingException
              ? "it is not UTF-8; save it as UTF-8"
              : String.valueOf(e.getMessage()),
          e);
    } catch (StackOverflowError e) {
      throw malformed(name, "it is nested too deeply", e);
    }
    return List.copyOf(documents);
  }

  private PropolisException malformed(String where, String problem, Throwable cause) {
    return new PropolisException(code, where + ": This is not valid YAML: " + problem + ".", cause);
  }

  /** Text that was copied from a web page looks right, and is not. */
  private static String invisibleCause(MarkedYamlEngineException e) {
    return e.getProblemMark().stream()
            .flatMapToInt(mark -> IntStream.of(mark.getBuffer()))
            .anyMatch(c -> c == NO_BREAK_SPACE)
        ? "; the file holds a no-break space, which YAML does not take for a space"
        : "";
  }

  /** What looks like an alias is more often a pattern or a password, so it is not quoted. */
  private static String problemOf(MarkedYamlEngineException e) {
    return e.getProblem().startsWith("found undefined alias")
        ? "found undefined alias; put a value that starts with * in quotes"
        : e.getProblem();
  }
}
