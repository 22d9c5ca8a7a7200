package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.contract.Forecast;
import gitagent.contract.Loss;
import gitagent.contract.Step;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a forecast needs to know of each step. Taking the notes runs no git and never fails, so that
 * it cannot disturb the rehearsal.
 */
final class ForecastNotes {
  private static final int MOST_FILES = 20;
  private static final Pattern HUNK = Pattern.compile("(?m)^@@ ");
  private static final Pattern DROPPED = Pattern.compile("(commit|stash) (\\p{XDigit}{40,}).*");

  private final List<Effect> commits = new ArrayList<>();
  private final List<LostFile> files = new ArrayList<>();
  private final Map<String, Forecast.Source> dropped = new LinkedHashMap<>();
  private boolean moreFiles;
  private boolean stops;

  void add(Step step, Effect effect, Difference difference, UncommittedWork work) {
    stops = !effect.conflicts().isEmpty();
    if (HUNK.matcher(step.detail()).find()) {
      // The step shows its own diff.
      return;
    }
    // After a plain rewrite, HEAD differs by what came from the new base, which is not committed
    // now.
    if (!effect.committed().isEmpty() && (effect.left().isEmpty() || effect.commitsWork())) {
      commits.add(effect);
    }
    Set<RepoPath> seen = new HashSet<>();
    for (Loss loss : step.losses()) {
      Matcher key = DROPPED.matcher(loss.key());
      RepoPath file = loss.file();
      if (file != null && seen.add(file)) {
        moreFiles |= files.size() == MOST_FILES;
        if (!moreFiles) {
          files.add(LostFile.of(file, effect, difference, work));
        }
      } else if (key.matches() && !loss.words().startsWith(Loss.PUSHED)) {
        // A pushed commit that is rewritten is still on the remote.
        dropped.put(
            key.group(2),
            key.group(1).equals("stash") ? Forecast.Source.STASH : Forecast.Source.COMMIT);
      }
    }
  }

  Forecast forecast(Repo real, Repo shadow, boolean partial) {
    Transition<Forecast.Sketch> graph = GraphChange.between(real, shadow);
    DiffCollector committed = new DiffCollector(shadow);
    commits.forEach(committed::addCommitted);
    DiffCollector lost = new DiffCollector(shadow);
    files.forEach(file -> file.addTo(lost, shadow));
    dropped.forEach(lost::addDropped);
    return new Forecast(
        graph.from(), graph.to(), committed.diffs(false), lost.diffs(moreFiles), partial || stops);
  }
}
