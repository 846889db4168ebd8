package dev.varve.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.varve.sql.internal.api.value.FileAccess;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who can reach a server, and which files they may use.
 *
 * @param hostNames the names, besides localhost, by which clients may call the server
 * @param password null accepts any, which is allowed only on a loopback address
 */
public record Access(
    InetAddress address, List<String> hostNames, @Nullable String password, FileAccess files) {
  /** This machine only, with any password and no files. */
  public static final Access LOCAL =
      new Access(InetAddresses.forString("127.0.0.1"), List.of(), null, FileAccess.NONE);

  public Access {
    if (password == null && !address.isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "Other machines can reach %s, so the server needs a password."
              .formatted(InetAddresses.toAddrString(address)));
    }
    if (password != null && password.isEmpty()) {
      throw new IllegalArgumentException("The password is empty.");
    }
    hostNames = List.copyOf(hostNames);
  }

  boolean acceptsPassword(String offered) {
    return password == null
        || MessageDigest.isEqual(offered.getBytes(UTF_8), password.getBytes(UTF_8));
  }

  /**
   * Whether a Host header means this server. A web page can point a name of its own at this
   * machine, so a name counts only if it was given at the start. Nothing is looked up.
   */
  boolean acceptsHost(String header) {
    String host;
    try {
      host = HostAndPort.fromString(header).getHost();
    } catch (IllegalArgumentException malformed) {
      return false;
    }
    if (host.equalsIgnoreCase("localhost") || hostNames.stream().anyMatch(host::equalsIgnoreCase)) {
      return true;
    }
    return !host.contains("%")
        && InetAddresses.isInetAddress(host)
        && (!address.isLoopbackAddress() || InetAddresses.forString(host).isLoopbackAddress());
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return "Access[" + InetAddresses.toAddrString(address) + "]";
  }
}
