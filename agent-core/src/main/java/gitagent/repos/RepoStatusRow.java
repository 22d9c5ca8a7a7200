package gitagent.repos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.Commit;
import gitagent.git.Operation;
import gitagent.git.Status;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One repository in the overview. */
sealed interface RepoStatusRow {
  RegisteredRepo repo();

  ObjectNode toJson();

  /** The table's cells, from the name on. */
  List<String> cells();

  /** A repository that git could read. */
  record Read(RegisteredRepo repo, Status status, Optional<Operation> operation)
      implements RepoStatusRow {
    boolean needsAttention() {
      return !status.isClean()
          || status.ahead() > 0
          || status.behind() > 0
          || operation.isPresent();
    }

    @Override
    public ObjectNode toJson() {
      return Json.fields(repo)
          .put("state", "ok")
          .put("branch", status.branch())
          .put("head_commit", status.head())
          .put("is_clean", status.isClean())
          .put("staged", status.staged().size())
          .put("unstaged", status.unstaged().size())
          .put("untracked", status.untracked().size())
          .put("conflicts", status.conflicts().size())
          .put("upstream", status.upstream())
          .put("upstream_gone", status.upstreamGone())
          .put("ahead", status.ahead())
          .put("behind", status.behind())
          .put("stash_count", status.stashCount())
          .put("operation", operation.map(Operation::id).orElse(null));
    }

    @Override
    public List<String> cells() {
      String changes =
          join(
              some(status.conflicts().size(), "in conflict"),
              some(status.staged().size(), "staged"),
              some(status.unstaged().size(), "unstaged"),
              some(status.untracked().size(), "untracked"));
      String distance = join(some(status.ahead(), "ahead"), some(status.behind(), "behind"));
      String notes =
          join(
              operation.map(under -> under.id() + " under way").orElse(""),
              status.stashCount() == 0 ? "" : Words.count(status.stashCount(), "stash"),
              status.head() == null ? "no commit yet" : "");
      return List.of(
          repo.name(),
          Objects.requireNonNullElseGet(
              status.branch(),
              () -> "(detached " + Commit.abbreviate(String.valueOf(status.head())) + ")"),
          changes.isEmpty() ? "clean" : changes,
          distance.isEmpty() ? Objects.requireNonNullElse(status.upstream(), "none") : distance,
          notes);
    }

    private static String some(int count, String words) {
      return count == 0 ? "" : count + " " + words;
    }

    private static String join(String... parts) {
      return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
    }
  }

  /** A repository that is "missing" or "broken". */
  record Unread(RegisteredRepo repo, String state, String error) implements RepoStatusRow {
    @Override
    public ObjectNode toJson() {
      return Json.fields(repo).put("state", state).put("error", error);
    }

    @Override
    public List<String> cells() {
      return List.of(repo.name(), "-", state, "-", error.lines().findFirst().orElse(""));
    }
  }
}
