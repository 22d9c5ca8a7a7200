package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.Blob;
import gitagent.git.Repo;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The whole texts of a conflicted file, which scripts and MCP clients are given. */
final class WholeVersions {
  private WholeVersions() {}

  /**
   * Adds the versions that fit, and gives their size. The work-tree file comes first, since with
   * its markers it is all that a resolution needs.
   */
  static int add(ObjectNode file, Conflict conflict, Repo repo, int room) {
    Map<String, Optional<VersionText>> versions = new LinkedHashMap<>();
    versions.put("current", VersionText.of(repo, conflict.path(), ShowConflicts.MOST_BYTES));
    versions.put("ours", read(repo, conflict.ours()));
    versions.put("theirs", read(repo, conflict.theirs()));
    versions.put("base", read(repo, conflict.base()));
    List<VersionText> present = versions.values().stream().flatMap(Optional::stream).toList();
    boolean binary = present.stream().anyMatch(VersionText::binary);
    file.put("binary", binary);
    if (binary) {
      return 0;
    }
    int used = 0;
    List<String> omitted = new ArrayList<>();
    for (Map.Entry<String, Optional<VersionText>> version : versions.entrySet()) {
      JsonNode text = Json.of(version.getValue().map(VersionText::text));
      int size = Json.write(text).getBytes(UTF_8).length;
      if (used + size <= room) {
        file.set(version.getKey(), text);
        used += size;
      } else {
        omitted.add(version.getKey());
      }
    }
    file.put("cut", omitted.contains("current") || present.stream().anyMatch(VersionText::cut));
    if (!omitted.isEmpty()) {
      file.set("omitted", Json.of(omitted));
    }
    return used;
  }

  private static Optional<VersionText> read(Repo repo, @Nullable Blob blob) {
    return Optional.ofNullable(blob)
        .map(present -> VersionText.of(repo, present, ShowConflicts.MOST_BYTES));
  }
}
