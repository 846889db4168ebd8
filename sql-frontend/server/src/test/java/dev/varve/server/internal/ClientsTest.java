package dev.varve.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Login;
import dev.varve.sql.internal.api.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ClientsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final AtomicLong nanos = new AtomicLong();
  private final Clients clients =
      new Clients(Accounts.sharing(Database.create(null)), Access.LOCAL, warning -> {}, nanos::get);

  @Test
  void onlyASilentClientIsLoggedOut() throws IOException {
    String silent = logIn();
    String active = logIn();
    nanos.addAndGet(Clients.MAX_SILENCE.toNanos());
    Client client = clients.get(active);
    nanos.addAndGet(Clients.MAX_SILENCE.toNanos());

    assertThat(clients.get(active)).isSameAs(client);
    assertThatThrownBy(() -> clients.get(silent)).isInstanceOf(HttpError.class);
  }

  private String logIn() throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    clients.logIn(Login.read(JSON.readTree("{\"data\": {}}"), name -> null)).writeTo(reply);
    return JSON.readTree(reply.toByteArray()).at("/data/token").asText();
  }
}
