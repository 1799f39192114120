package dev.propolis.storage.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads a cluster's {@code *-site.xml} files. Hadoop's own reader is not used, because it follows
 * entities and includes to any file or URL.
 */
public final class SiteFiles {
  private static final List<String> NAMES =
      List.of("core-site.xml", "hdfs-site.xml", "hive-site.xml", "metastore-site.xml");
  private static final long MAX_FILE_BYTES = 16 << 20;

  private SiteFiles() {}

  /** All the settings of a directory's files, and of the files beside them that they include. */
  public static Map<String, String> read(Path directory) throws IOException {
    Map<String, String> settings = new HashMap<>();
    Set<String> seen = new HashSet<>();
    for (String name : NAMES) {
      read(directory, name, seen, settings);
    }
    if (seen.isEmpty()) {
      throw new IOException(
          directory + " is not a directory with any of " + String.join(", ", NAMES));
    }
    return settings;
  }

  private static void read(
      Path directory, String name, Set<String> seen, Map<String, String> settings)
      throws IOException {
    if (!name.matches("[\\w.-]+\\.xml")
        || !Files.isRegularFile(directory.resolve(name))
        || !seen.add(name)) {
      return;
    }
    NodeList elements = parse(directory.resolve(name)).getElementsByTagName("*");
    for (int i = 0, count = elements.getLength(); i < count; i++) {
      Element element = (Element) elements.item(i);
      if (element.getTagName().equals("property")) {
        settings.put(part(element, "name"), part(element, "value"));
      } else if (element.getTagName().endsWith("include")) {
        read(directory, element.getAttribute("href").replaceFirst("^\\./", ""), seen, settings);
      }
    }
  }

  private static String part(Element property, String name) {
    NodeList children = property.getElementsByTagName(name);
    return (children.getLength() == 0
            ? property.getAttribute(name)
            : children.item(0).getTextContent())
        .strip();
  }

  private static Document parse(Path file) throws IOException {
    if (Files.size(file) > MAX_FILE_BYTES) {
      throw new IOException(file + " is over " + (MAX_FILE_BYTES >> 20) + " MB");
    }
    try (InputStream in = Files.newInputStream(file)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      factory.setAttribute("jdk.xml.maxElementDepth", "32");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(in);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(
          file
              + (e instanceof SAXParseException parse ? ", line " + parse.getLineNumber() : "")
              + " is not valid XML: "
              + e.getMessage(),
          e);
    }
  }
}
