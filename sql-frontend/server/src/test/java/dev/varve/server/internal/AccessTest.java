package dev.varve.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.varve.sql.internal.api.value.FileAccess;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules for an address that other machines can reach. Nothing here listens or connects. */
class AccessTest {
  private static final InetAddress EVERY_ADDRESS = InetAddresses.forString("0.0.0.0");

  @Test
  void needsAPassword() {
    assertThatThrownBy(() -> new Access(EVERY_ADDRESS, List.of(), null, FileAccess.NONE))
        .hasMessageContaining("needs a password");
    assertThatThrownBy(() -> new Access(EVERY_ADDRESS, List.of(), "", FileAccess.NONE))
        .hasMessageContaining("empty");
  }

  @Test
  void acceptsAnyAddressAsHostButOnlyGivenNames() {
    Access access = new Access(EVERY_ADDRESS, List.of("varve"), "secret", FileAccess.NONE);

    assertThat(access.acceptsHost("192.0.2.1:8084")).isTrue();
    assertThat(access.acceptsHost("varve:8084")).isTrue();
    assertThat(access.acceptsHost("page.invalid:8084")).isFalse();
  }
}
