package dev.varve.spark.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One file of a run.
 *
 * @param name what messages call it
 * @param argument the place of the argument that names it or its folder
 */
record DataFile(Path path, String name, int argument) implements Serializable {
  /** The files that the arguments name, in their order. Those of a folder are sorted by name. */
  static List<DataFile> list(List<String> arguments, Configuration hadoop) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String name = arguments.get(i);
      Path path = new Path(name);
      FileSystem system = path.getFileSystem(hadoop);
      int before = files.size();
      try {
        collect(system, system.getFileStatus(path), name, i, files);
      } catch (FileNotFoundException e) {
        throw new BadInput("There is no file or folder %s.", name);
      }
      if (files.size() == before) {
        throw new BadInput("The folder %s has no data files.", name);
      }
    }
    return List.copyOf(files);
  }

  private static void collect(
      FileSystem system, FileStatus entry, String name, int argument, List<DataFile> files)
      throws IOException {
    if (entry.isFile()) {
      files.add(new DataFile(entry.getPath(), name, argument));
      return;
    }
    FileStatus[] children = system.listStatus(entry.getPath());
    Arrays.sort(children);
    for (FileStatus child : children) {
      String own = child.getPath().getName();
      if (child.isDirectory() && (own.equals("_delta_log") || own.contains("="))) {
        throw new BadInput(
            "%s is a table, and not just files: it has the folder %s. Read it through HistoryRules, or name the folders that hold the files.",
            name, own);
      }
      if (!own.startsWith("_") && !own.startsWith(".")) {
        collect(system, child, name + "/" + own, argument, files);
      }
    }
  }

  /** Tells Parquet from CSV, and refuses the other formats of {@code varve history}. */
  boolean isParquet(Configuration hadoop) throws IOException {
    try (InputStream bytes = path.getFileSystem(hadoop).open(path)) {
      String start = new String(bytes.readNBytes(4), US_ASCII);
      if (start.equals("PK\3\4") || name.matches("(?i).*\\.(nd)?jsonl?(\\.gz)?")) {
        throw new BadInput("The job reads only CSV and Parquet, and %s is neither.", name);
      }
      return start.equals("PAR1");
    }
  }

  String place(long line) {
    return name + ", line " + line;
  }
}
