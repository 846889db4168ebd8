package dev.varve.sql.internal.api.value;

import java.util.Map;

/** A PUT or GET whose local files are on a remote client's machine. The client moves the bytes. */
public sealed interface FileTransfer {
  /** Takes the files of an upload. */
  interface Receiver {
    /** The most bytes that one file may have. */
    int maxBytes();

    /** Stores a file in the stage. False if it was skipped, as another file has its name. */
    boolean store(String name, byte[] bytes);
  }

  String queryId();

  /**
   * A PUT. The client finds and compresses the files.
   *
   * @param localFiles a path, whose last part may hold wildcards
   */
  record Upload(
      String queryId,
      String localFiles,
      boolean autoCompress,
      String sourceCompression,
      Receiver receiver)
      implements FileTransfer {}

  /**
   * A GET.
   *
   * @param files their bytes, which must not be changed, by their paths in the stage
   */
  record Download(String queryId, String localFolder, Map<String, byte[]> files)
      implements FileTransfer {}
}
