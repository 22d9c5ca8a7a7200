package gitagent.knowledge.schedule;

import gitagent.knowledge.View;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.Projection;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Automation;
import gitagent.knowledge.item.CronSchedule;
import gitagent.worktree.PrivateFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An active automation of one project.
 *
 * @param since when it last ran, or else when it came into force
 */
public record ScheduledAutomation(
    Automation automation, Project project, Path repository, Instant since, Path stamp) {
  /** Lists the active automations of every project. */
  public static List<ScheduledAutomation> all(StateHome home) {
    List<ScheduledAutomation> all = new ArrayList<>();
    Map<String, Path> scopes =
        home.active().map(commit -> View.projections(home, commit)).orElse(Map.of());
    for (Map.Entry<String, Path> scope : scopes.entrySet()) {
      Project project = new Project(home, scope.getKey());
      Projection.Index index = Projection.read(scope.getValue()).index();
      // An automation that is scheduled for the very minute in which it was accepted is still due.
      Instant accepted =
          Instant.ofEpochSecond(index.built()).truncatedTo(ChronoUnit.MINUTES).minusSeconds(1);
      for (Automation automation : index.automations()) {
        Path stamp = project.local("ran-" + automation.name());
        Instant since = lastRun(stamp).orElse(accepted);
        project
            .root()
            .ifPresent(
                root -> all.add(new ScheduledAutomation(automation, project, root, since, stamp)));
      }
    }
    return all;
  }

  private static Optional<Instant> lastRun(Path stamp) {
    return StateHome.read(stamp)
        .map(String::strip)
        .filter(text -> text.matches("\\d{1,12}"))
        .map(text -> Instant.ofEpochSecond(Long.parseLong(text)));
  }

  /** When it is due next, which may be in the past. */
  public Optional<ZonedDateTime> next(ZonedDateTime now) {
    // A run that was stamped while the clock was far ahead must not hold back all until then.
    boolean setBack = since.isAfter(now.toInstant().plus(CronSchedule.LARGEST_CLOCK_CHANGE));
    return automation.next(
        setBack ? now.minusMinutes(CronEntry.MINUTES_APART) : since.atZone(now.getZone()));
  }

  /** However many times were missed while the machine slept, they make one run. */
  public boolean isDue(ZonedDateTime now) {
    return next(now).filter(time -> !time.isAfter(now)).isPresent();
  }

  /** Takes the run that is due, unless another process just has. */
  public boolean claim(StateHome home, ZonedDateTime now) {
    return home.locked(
        () -> {
          boolean due =
              new ScheduledAutomation(
                      automation, project, repository, lastRun(stamp).orElse(since), stamp)
                  .isDue(now);
          if (due) {
            PrivateFiles.replace(stamp, Long.toString(now.toEpochSecond()));
          }
          return due;
        });
  }
}
