package gitagent.replay;

import gitagent.cases.CaseResult;
import gitagent.cases.KeptCase;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionLookup;
import gitagent.knowledge.store.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the version that broke a case. A case may need a memory, so the oldest version is not taken
 * to pass: the search starts from the one that the case was kept under.
 */
public final class VersionBisection {
  public enum Verdict {
    PASSES,
    BROKEN,
    NEVER_PASSED
  }

  /** One version that was tried. Its id is null for the empty state. */
  public record Tried(@Nullable String id, String name, CaseResult result) {}

  /**
   * What the search found.
   *
   * @param version the one that broke the case
   * @param why how the case fails under that version, or else under the active one
   */
  public record Conclusion(
      Verdict result, @Nullable StateChange version, List<String> why, List<Tried> runs) {}

  private final KeptCase kept;
  private final CaseRunner runner;
  private final VersionLookup versions;

  /** From the active version back. The place after the last is the empty state. */
  private final List<Version> line;

  private final List<Version> leftOut = new ArrayList<>();
  private final Map<Integer, Tried> tried = new LinkedHashMap<>();

  public VersionBisection(KeptCase kept, CaseRunner runner, VersionLookup versions) {
    this.kept = kept;
    this.runner = runner;
    this.versions = versions;
    line = versions.line();
  }

  public Conclusion run() {
    if (passes(0)) {
      return conclusion(Verdict.PASSES, 0);
    }
    int origin = origin();
    while (passes(origin)) {
      Version culprit = line.get(halve(origin));
      if (!versions.isTakenBack(culprit)) {
        return conclusion(Verdict.BROKEN, line.indexOf(culprit));
      } else if (leftOut.contains(culprit)) {
        break;
      }
      // While it stood, it hid any later break. So the search starts again as if it had never been.
      leftOut.add(culprit);
    }
    leftOut.clear();
    // Halving needs a version that passes and a single break. Without them each is tried in turn.
    for (int place = 1; place <= line.size(); place++) {
      if (passes(place)) {
        return conclusion(Verdict.BROKEN, place - 1);
      }
    }
    return conclusion(Verdict.NEVER_PASSED, 0);
  }

  /** The place of a version that fails where the one before it passes. */
  private int halve(int passing) {
    int good = passing;
    int bad = 0;
    while (good - bad > 1) {
      int middle = (good + bad) / 2;
      if (passes(middle)) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return bad;
  }

  /** Where the case was kept. A purge changes every id, but no version's time. */
  private int origin() {
    String id = kept.request().stateCommit();
    Instant time = Instant.parse(kept.request().time());
    return id.isEmpty()
        ? line.size()
        : first(version -> version.id().equals(id))
            .or(() -> first(version -> !version.time().isAfter(time)))
            .orElse(line.size());
  }

  private Optional<Integer> first(Predicate<Version> wanted) {
    return line.stream().filter(wanted).findFirst().map(line::indexOf);
  }

  private boolean passes(int place) {
    return result(place).passed();
  }

  private CaseResult result(int place) {
    VersionLookup.Items items = versions.at(place < line.size() ? line.get(place) : null, leftOut);
    CaseResult result = runner.run(kept, items);
    tried.put(place, new Tried(items.id(), items.name(), result));
    return result;
  }

  private Conclusion conclusion(Verdict verdict, int place) {
    return new Conclusion(
        verdict,
        verdict == Verdict.BROKEN ? versions.describe(line.get(place)) : null,
        result(place).why(),
        List.copyOf(tried.values()));
  }
}
