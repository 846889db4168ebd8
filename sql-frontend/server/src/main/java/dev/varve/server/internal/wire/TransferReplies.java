package dev.varve.server.internal.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.sql.internal.api.value.FileTransfer;
import java.util.List;
import java.util.Locale;

/**
 * The replies to PUT and GET. They describe a stage on Google Cloud Storage with presigned URLs,
 * the one kind of stage that both drivers will reach at any address and without TLS.
 */
public final class TransferReplies {
  private TransferReplies() {}

  public static Reply upload(FileTransfer.Upload upload, String host, String url) {
    ObjectNode data =
        data(upload, "UPLOAD", host)
            .put("autoCompress", upload.autoCompress())
            .put("sourceCompression", upload.sourceCompression().toLowerCase(Locale.ROOT));
    data.putArray("src_locations").add(upload.localFiles());
    data.withObjectProperty("stageInfo").put("presignedUrl", url);
    return Reply.success(data);
  }

  /** The URLs are in the order of the files. */
  public static Reply download(FileTransfer.Download download, String host, List<String> urls) {
    ObjectNode data = data(download, "DOWNLOAD", host).put("localLocation", download.localFolder());
    download.files().keySet().forEach(data.putArray("src_locations")::add);
    urls.forEach(data.putArray("presignedUrls")::add);
    return Reply.success(data);
  }

  private static ObjectNode data(FileTransfer transfer, String command, String host) {
    ObjectNode data =
        Reply.object()
            .put("queryId", transfer.queryId())
            .put("command", command)
            .put("parallel", 1)
            .put("threshold", Integer.MAX_VALUE);
    data.putObject("stageInfo")
        .put("locationType", "GCS")
        .put("location", "varve/")
        .put("isClientSideEncrypted", false)
        // A driver that is left without a URL makes one from this, or else from Google's host.
        .put("endPoint", host)
        // Keeps JDBC from starting Google's library, which looks for a cloud metadata server.
        .put("useVirtualUrl", true)
        .putObject("creds");
    return data;
  }
}
