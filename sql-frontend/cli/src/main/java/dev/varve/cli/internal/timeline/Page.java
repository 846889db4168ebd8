package dev.varve.cli.internal.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.varve.sql.internal.file.OutputFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A web page that is written as one file.
 *
 * <p>Its sources are HTML, style sheets and JavaScript modules among this package's resources. The
 * style sheets are copied in, and the modules become {@code data:} addresses in an import map, so
 * nothing needs a bundler. The data goes in as JSON, which the modules show only as text.
 */
public enum Page {
  HISTORY("history.html"),
  VERIFY("verify.html");

  /** Writes the one JSON value that a page shows. */
  public interface Data {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private static final Pattern REFERENCE =
      Pattern.compile(
          "<link rel=\"stylesheet\" href=\"(?<style>[\\w.-]+)\" />"
              + "|<script type=\"module\" src=\"(?<module>[\\w.-]+)\"></script>");
  private static final String MODULE_PREFIX = "#page/";
  private static final Pattern IMPORT = Pattern.compile("from \"" + MODULE_PREFIX + "(.+?)\"");

  private final String source;

  Page(String source) {
    this.source = source;
  }

  public void write(Path file, Data data) {
    OutputFile.write(file, out -> write(out, data));
  }

  private void write(Writer out, Data data) throws IOException {
    String html = resource(source);
    Matcher reference = REFERENCE.matcher(html);
    int copied = 0;
    for (; reference.find(); copied = reference.end()) {
      out.append(html, copied, reference.start());
      if (reference.group("style") != null) {
        out.write("<style>\n" + resource(reference.group("style")) + "</style>");
      } else {
        writeScripts(reference.group("module"), data, out);
      }
    }
    out.append(html, copied, html.length());
  }

  private static void writeScripts(String main, Data data, Writer out) throws IOException {
    Map<String, String> imports = new TreeMap<>();
    addModule(main, imports);
    writeJson("id=\"data\" type=\"application/json\"", data, out);
    writeJson("type=\"importmap\"", json -> json.writeObject(Map.of("imports", imports)), out);
    out.write("<script type=\"module\">import \"" + MODULE_PREFIX + main + "\";</script>");
  }

  private static void addModule(String name, Map<String, String> imports) throws IOException {
    if (imports.containsKey(MODULE_PREFIX + name)) {
      return;
    }
    String code = resource(name);
    imports.put(
        MODULE_PREFIX + name,
        "data:text/javascript;base64," + Base64.getEncoder().encodeToString(code.getBytes(UTF_8)));
    for (Matcher imported = IMPORT.matcher(code); imported.find(); ) {
      addModule(imported.group(1), imports);
    }
  }

  private static void writeJson(String attributes, Data data, Writer out) throws IOException {
    out.write("<script " + attributes + ">");
    try (JsonGenerator json = new ObjectMapper().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setCharacterEscapes(new TagEscapes());
      data.writeTo(json);
    }
    out.write("</script>\n");
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(Page.class, name), UTF_8);
  }

  /** Escapes {@code <}, so that no text can close the script element that holds it. */
  private static final class TagEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes['<'] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }
}
