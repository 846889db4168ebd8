package dev.varve.sql.internal.catalog.stage;

import com.google.common.hash.Hashing;
import java.time.Instant;

/** A file in a stage. */
public final class StagedFile {
  /** In place of an object's id: the area of user stages and of external storage. */
  public static final long ACCOUNT = 0;

  private final long area;
  private final String key;
  private final byte[] bytes;
  private final String md5;
  private final Instant modified;

  /**
   * A file that takes over the array.
   *
   * @param area the id of the stage or table that holds the file, or {@link #ACCOUNT}
   * @param key its path in the area, which for an external file is its URL
   */
  @SuppressWarnings("deprecation") // LIST reports an MD5.
  public StagedFile(long area, String key, byte[] bytes, Instant modified) {
    this.area = area;
    this.key = key;
    this.bytes = bytes;
    this.md5 = Hashing.md5().hashBytes(bytes).toString();
    this.modified = modified;
  }

  public long area() {
    return area;
  }

  public String key() {
    return key;
  }

  /** The same for every version of the file, and for no other file. */
  public String id() {
    return area + ":" + key;
  }

  /** The content, which must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return bytes.length;
  }

  public String md5() {
    return md5;
  }

  public Instant modified() {
    return modified;
  }
}
