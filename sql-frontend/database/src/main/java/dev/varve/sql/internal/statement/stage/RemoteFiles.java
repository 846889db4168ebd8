package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.api.value.FileTransfer;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.file.staged.Compression;
import dev.varve.sql.internal.session.SessionControl;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.StageLocation;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** PUT and GET for a client on the other side of the server. They touch no local file. */
public final class RemoteFiles {
  private RemoteFiles() {}

  /** Runs the stage's half of a PUT or GET. */
  public static FileTransfer start(
      Statement statement, List<Value> parameters, SessionControl session) {
    return session.transact(
        StatementKind.SHOW,
        context ->
            statement instanceof Staging.Put put
                ? upload(put, parameters, context)
                : download((Staging.Get) statement, parameters, context));
  }

  private static FileTransfer upload(
      Staging.Put put, List<Value> parameters, StatementContext context) {
    place(put.location(), parameters, context);
    PutOptions options = PutOptions.of(put, context);
    return new FileTransfer.Upload(
        context.queryId(),
        put.files(),
        options.compresses(),
        options.declared().map(Compression::name).orElse("AUTO_DETECT"),
        new StageReceiver(context.control(), put.location(), parameters, options.overwrites()));
  }

  private static FileTransfer download(
      Staging.Get get, List<Value> parameters, StatementContext context) {
    StagePlace place = place(get.location(), parameters, context);
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (StagedFile file : FileCommands.filesToGet(get, place, context)) {
      files.put(place.path(file.key()), file.bytes());
    }
    return new FileTransfer.Download(context.queryId(), get.folder(), files);
  }

  /** The Python connector binds the location when it uploads a DataFrame. */
  private static StagePlace place(
      StageLocation location, List<Value> parameters, StatementContext context) {
    return location instanceof StageLocation.InParameter bound && bound.index() < parameters.size()
        ? StagePlace.of(parameters.get(bound.index()), context)
        : StagePlace.of(location, context);
  }

  private record StageReceiver(
      SessionControl session, StageLocation location, List<Value> parameters, boolean overwrites)
      implements FileTransfer.Receiver {
    @Override
    public int maxBytes() {
      return Compression.MAX_BYTES;
    }

    @Override
    public boolean store(String name, byte[] bytes) {
      return session.transact(
          StatementKind.SHOW,
          context -> {
            StagePlace place = place(location, parameters, context);
            String key = place.keyOf(name);
            boolean stores = overwrites || place.file(key).isEmpty();
            if (stores) {
              place.store(Map.of(key, bytes));
            }
            return stores;
          });
    }
  }
}
