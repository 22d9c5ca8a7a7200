package gitagent.tools.conflict;

import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One unmerged path. A null side has no such file. */
record Conflict(String path, @Nullable Blob base, @Nullable Blob ours, @Nullable Blob theirs) {
  static List<Conflict> all(Repo repo) {
    Map<String, @Nullable Blob[]> stages = new LinkedHashMap<>();
    for (String record : repo.records(GitCommand.of("ls-files", "-z", "--unmerged"))) {
      String[] parts = record.split("\t", 2);
      String[] fields = parts[0].split(" ", 3);
      stages.computeIfAbsent(parts[1], path -> new Blob[4])[Integer.parseInt(fields[2])] =
          new Blob(fields[0], fields[1]);
    }
    List<Conflict> conflicts = new ArrayList<>();
    stages.forEach(
        (path, blobs) -> conflicts.add(new Conflict(path, blobs[1], blobs[2], blobs[3])));
    return conflicts;
  }

  /** What happened to the file, by side, since "us" and "them" change places in a rebase. */
  String kind() {
    if (ours != null && theirs != null) {
      return base == null ? "added by both" : "modified by both";
    } else if (ours == null && theirs == null) {
      return "deleted or renamed by both";
    } else if (base == null) {
      return "added by " + (ours == null ? "theirs" : "ours");
    }
    return ours == null
        ? "deleted by ours, modified by theirs"
        : "modified by ours, deleted by theirs";
  }

  /** Whether either side is a link or a submodule, which have no text to merge. */
  boolean isSpecial() {
    return Stream.of(ours, theirs)
        .anyMatch(blob -> blob != null && (blob.isLink() || blob.isSubmodule()));
  }
}
