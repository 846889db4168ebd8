package dev.varve.cli.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.cli.internal.console.Console;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell on a terminal: a line editor with history and completion. */
final class Prompt {
  private final Shell shell;
  private final ClientSession session;
  private final Console console;

  Prompt(Shell shell, ClientSession session, Console console) {
    this.shell = shell;
    this.session = session;
    this.console = console;
  }

  void run() throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).provider("jni").dumb(true).encoding(UTF_8).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new EntryParser())
              .completer(new NameCompleter(session))
              .history(new HistoryWithoutSecrets())
              .variable(LineReader.HISTORY_FILE, historyFile())
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .build();
      console.note(
          "Varve. End a statement with a semicolon. Type .help for more, or .quit to leave.");
      for (String entry = read(reader); !Shell.isQuit(entry); entry = read(reader)) {
        shell.execute(entry, 1);
      }
    }
  }

  private static String read(LineReader reader) {
    try {
      return reader.readLine("varve> ");
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return ".quit";
    }
  }

  private static Path historyFile() {
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return Path.of(home, ".varve_history");
  }

  /** Splits words as SQL does, and asks for another line until the entry is complete. */
  private static final class EntryParser extends DefaultParser {
    EntryParser() {
      setEscapeChars(null);
      setQuoteChars(new char[0]);
    }

    @Override
    public ParsedLine parse(String text, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !Shell.isComplete(text)) {
        throw new EOFError(-1, cursor, "The statement goes on");
      }
      return super.parse(text, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence text, int position) {
      char c = text.charAt(position);
      return !Character.isLetterOrDigit(c) && c != '_' && c != '$' && (c != '.' || position > 0);
    }
  }

  private static final class HistoryWithoutSecrets extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      super.add(time, SqlText.withoutSecrets(line));
    }
  }
}
