package gitagent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.Repo;
import gitagent.host.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Raw file bytes, stored once each. Their id is the one that git would give the same bytes, so a
 * file that equals a committed blob needs no copy.
 */
final class Contents {
  private static final int SYNCS_AT_ONCE = 16;

  private final Vault vault;
  private final int idLength;
  private final Map<String, Path> unpublished = new HashMap<>();
  private final byte[] buffer = new byte[64 * 1024];
  private long added;

  Contents(Repo repo) {
    vault = new Vault(repo.layout());
    idLength = repo.config("extensions.objectformat").orElse("").equals("sha256") ? 64 : 40;
  }

  String zeroId() {
    return "0".repeat(idLength);
  }

  String emptyId(String type) {
    return HexFormat.of().formatHex(digest(type, 0).digest());
  }

  String hash(Path file) throws IOException {
    return copy(file, OutputStream.nullOutputStream());
  }

  /** Copies a file in, and gives the id of what was copied. It is safe after {@link #publish}. */
  String add(Path file) throws IOException {
    Path copy = vault.temporary();
    String id;
    try (OutputStream out = Disk.create(copy)) {
      id = copy(file, out);
    }
    added += Files.size(copy);
    unpublished.put(id, copy);
    return id;
  }

  boolean has(String id) {
    return unpublished.containsKey(id) || Files.exists(path(id));
  }

  Path path(String id) {
    return vault.contents().resolve(id);
  }

  /** Makes what was added durable, and gives its size. */
  long publish() throws IOException {
    if (unpublished.isEmpty()) {
      return added;
    }
    // Syncs that wait together share one flush of the disk; in a row, each would pay for its own.
    ExecutorService pool = Executors.newFixedThreadPool(SYNCS_AT_ONCE);
    try {
      List<Future<?>> syncs = new ArrayList<>();
      unpublished.forEach(
          (id, copy) ->
              syncs.add(
                  pool.submit(
                      () -> {
                        Disk.publish(copy, path(id));
                        return id;
                      })));
      for (Future<?> sync : syncs) {
        sync.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException io ? io : new IOException(e);
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    } finally {
      pool.shutdownNow();
    }
    Disk.sync(vault.contents());
    unpublished.clear();
    return added;
  }

  private String copy(Path file, OutputStream out) throws IOException {
    long size = Files.size(file);
    MessageDigest digest = digest("blob", size);
    try (InputStream in = Files.newInputStream(file)) {
      // A log that is still growing is taken as far as it went.
      for (long left = size; left > 0; ) {
        int read = in.read(buffer, 0, (int) Math.min(buffer.length, left));
        if (read < 0) {
          throw new IOException(file + " changed while it was being read");
        }
        digest.update(buffer, 0, read);
        out.write(buffer, 0, read);
        left -= read;
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private MessageDigest digest(String type, long size) {
    try {
      MessageDigest digest = MessageDigest.getInstance(idLength == 40 ? "SHA-1" : "SHA-256");
      digest.update((type + " " + size + "\0").getBytes(UTF_8));
      return digest;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
