package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lets a partial clone be rehearsed. Git downloads what such a clone lacks as it goes, which a
 * shadow may not. So the shadow asks an empty stand-in, its wishes are noted, and the real
 * repository fetches them before the next try.
 */
final class MissingObjects {
  private static final Pattern WANT = Pattern.compile("> want (\\p{XDigit}{40,})");

  private final Set<String> fetched = new HashSet<>();

  /** The shadow, set up to note what it lacks. */
  Repo noting(Repo shadow) throws IOException {
    Repo real = shadow.original();
    List<String> promisors =
        Stream.concat(
                real.config("extensions.partialclone").stream(),
                real.config().keySet().stream()
                    .filter(
                        key ->
                            key.startsWith("remote.")
                                && key.endsWith(".promisor")
                                && real.isOn(key))
                    .map(key -> key.substring("remote.".length(), key.lastIndexOf('.'))))
            .distinct()
            .toList();
    if (promisors.isEmpty()) {
      return shadow;
    }
    for (String remote : promisors) {
      StandInRemote.make(shadow, remote);
    }
    return shadow.shadow(
        shadow.layout(),
        Map.of("GIT_ALLOW_PROTOCOL", "file", "GIT_TRACE_PACKET", notes(shadow).toString()));
  }

  /** Fetches what the shadow asked for, and says whether there was anything new. */
  boolean fetch(Repo shadow) throws IOException {
    if (!Files.exists(notes(shadow))) {
      return false;
    }
    List<String> wanted =
        WANT.matcher(Files.readString(notes(shadow), ISO_8859_1))
            .results()
            .map(match -> match.group(1))
            .filter(fetched::add)
            .toList();
    if (!wanted.isEmpty()) {
      // Packing objects makes git fetch all the missing ones at once, from whichever remote has
      // them.
      shadow
          .original()
          .read(
              GitCommand.of("pack-objects", "-q", "--stdout", "--window=0")
                  .revisions(wanted, List.of()),
              out -> out.transferTo(OutputStream.nullOutputStream()));
    }
    return !wanted.isEmpty();
  }

  private static Path notes(Repo shadow) {
    return shadow.layout().temporary().resolve("packets");
  }
}
