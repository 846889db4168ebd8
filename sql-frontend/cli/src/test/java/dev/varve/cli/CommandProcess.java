package dev.varve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.cli.internal.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * The command line in a working directory of its own. One process runs all the commands, which
 * saves starting Java for each.
 */
public final class CommandProcess implements AutoCloseable {
  /** A command's exit status, and what it printed on both of its streams. */
  public record Ended(int status, String printed) {}

  private static final String SEPARATOR = "\0";

  private final Process process;

  /** Starts it, given the command that starts this class. */
  public CommandProcess(List<String> java, Path folder) throws IOException {
    process =
        new ProcessBuilder(java)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  public Ended run(List<String> arguments) throws IOException {
    DataOutputStream request = new DataOutputStream(process.getOutputStream());
    request.writeBoolean(true);
    request.writeUTF(String.join(SEPARATOR, arguments));
    request.flush();
    DataInputStream reply = new DataInputStream(process.getInputStream());
    int status = reply.readInt();
    String printed = new String(reply.readNBytes(reply.readInt()), UTF_8);
    return new Ended(status, printed.replace("\r\n", "\n"));
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  public static void main(String[] unused) throws IOException {
    DataInputStream requests = new DataInputStream(System.in);
    DataOutputStream replies = new DataOutputStream(System.out);
    // A byte announces each request, so that the end of the input can be told.
    while (requests.read() >= 0) {
      List<String> arguments = List.of(requests.readUTF().split(SEPARATOR, -1));
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      Console console = new Console(InputStream.nullInputStream(), printed, printed);
      replies.writeInt(Main.run(arguments, console).code());
      replies.writeInt(printed.size());
      printed.writeTo(replies);
      replies.flush();
    }
    System.exit(0);
  }
}
