package gitagent.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Effect;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RepoPath;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.worktree.FileState;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Holds a preview to its word: its effects, applied in order, must give what really came about. */
final class Prediction {
  private Prediction() {}

  /** Runs a plan, checks it against its one preview, and gives its report. */
  static RequestReport runAsPreviewed(Sandbox box, ToolCall... calls) {
    Observation before = Observation.of(box);
    Driver agent = Driver.script(box);
    RequestReport report = agent.plan(calls);
    assertThat(report.changed()).as(report.toJson().toString()).isTrue();
    assertThat(agent.previews).hasSize(1);
    check(before, agent.lastPreview(), Observation.of(box), report);
    return report;
  }

  static void check(Observation before, Preview preview, Observation after, RequestReport report) {
    assertThat(Observation.difference(facts(after), foretold(before, preview)))
        .as("where the result differs from the preview")
        .isEmpty();

    List<RepoPath> stops = effects(preview).stream().flatMap(e -> e.conflicts().stream()).toList();
    List<RepoPath> arisen =
        after.conflicts().stream()
            .filter(path -> !after.index().get(path).equals(before.index().get(path)))
            .toList();
    assertThat(stops).as("the conflicts foretold").containsAll(arisen);
    Failure error = cause(report);
    // A step that the preview says is still to be rehearsed may fail in its turn.
    boolean waits =
        preview.steps().stream().anyMatch(step -> step.words().contains("once the steps above"));
    boolean partWay = preview.warnings().stream().anyMatch(text -> text.contains("stops part-way"));
    if (partWay) {
      assertThat(error).as("the foretold stop").isNotNull();
      assertThat(after.underWay()).as("the operation that stays under way").isNotEmpty();
    } else if (error != null && !waits) {
      assertThat(error.code())
          .as(
              "the error of a plan that was let run: %s",
              preview.steps().stream().map(Step::words).toList())
          .isEqualTo(ErrorCode.CONFLICTS);
      // Carried edits can also end up in a stash with no path in conflict.
      assertThat(preview.warnings())
          .as("the warning of conflicts in " + stops)
          .anyMatch(
              warning ->
                  warning.contains(error.getMessage())
                      || stops.stream().anyMatch(path -> names(warning, path)));
    } else if (error == null && after.conflicts().isEmpty() && report.results().size() == 1) {
      assertThat(stops).as("the conflicts foretold").isEmpty();
    }
  }

  /** The error of the call that failed, and not of those that were skipped for it; or null. */
  static Failure cause(RequestReport report) {
    return report.results().stream()
        .filter(result -> !result.ok() && !result.failedWith(ErrorCode.SKIPPED))
        .map(Result::error)
        .findFirst()
        .orElse(report.error());
  }

  /** Whether a sentence names a path. Odd characters may be quoted in any way. */
  static boolean names(String sentence, RepoPath path) {
    return Arrays.stream(path.raw().split("[^\\w./-]+")).allMatch(sentence::contains);
  }

  static List<Effect> effects(Preview preview) {
    return preview.steps().stream().map(Step::effect).filter(Objects::nonNull).toList();
  }

  /** The facts that a preview says will hold after it. */
  static Map<String, Object> foretold(Observation before, Preview preview) {
    Map<String, Object> facts = facts(before);
    for (Effect effect : effects(preview)) {
      facts.put("branch", Objects.toString(effect.head().to().ref(), ""));
      facts.put("HEAD", Objects.toString(effect.head().to().commit(), null));
      facts.put("stashes", effect.stashes().to().stream().map(ObjectId::hex).toList());
      effect.refs().forEach((name, id) -> facts.put(name, id.to().map(ObjectId::hex).orElse(null)));
      effect
          .index()
          .forEach((path, entries) -> facts.put("index " + path.raw(), lines(entries.to())));
      effect.files().forEach((path, file) -> facts.put("file " + path.raw(), describe(file.to())));
    }
    facts.values().removeIf(Objects::isNull);
    return facts;
  }

  /** The part of a repository that a preview speaks of. */
  static Map<String, Object> facts(Observation seen) {
    Map<String, Object> facts = new TreeMap<>(seen.refs());
    facts.put("branch", seen.branch());
    facts.put("stashes", seen.stashIds());
    seen.index().forEach((path, entries) -> facts.put("index " + path.raw(), entries));
    seen.files().forEach((path, file) -> facts.put("file " + path.raw(), describe(seen, file)));
    facts.values().removeIf(Objects::isNull);
    return facts;
  }

  private static List<String> lines(List<IndexEntry> entries) {
    return entries.isEmpty() ? null : entries.stream().map(IndexEntry::line).toList();
  }

  private static String describe(Observation seen, DiskEntry file) {
    if (file.isFile()) {
      return file(file.mode(), seen.blobId(file.content()));
    }
    return file.isLink() ? "a link to " + file.content() : null;
  }

  private static String describe(FileState file) {
    return switch (file.kind()) {
      case FILE, UNSAVED -> file(file.mode(), file.content());
      case LINK -> "a link to " + file.content();
      case ABSENT, DIRECTORY -> null;
    };
  }

  private static String file(String mode, String id) {
    return (mode.startsWith("rwx") ? "executable " : "") + id;
  }
}
