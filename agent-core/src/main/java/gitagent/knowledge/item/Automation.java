package gitagent.knowledge.item;

import java.time.ZonedDateTime;
import java.util.Optional;

/**
 * A workflow on a schedule.
 *
 * @param place the file and line that name the workflow
 */
public record Automation(String name, String schedule, String workflow, String place) {
  static Automation parse(String name, String file, String content) {
    Yaml root = Yaml.parse(file, content).only("name", "description", "schedule", "workflow");
    Yaml schedule = root.get("schedule");
    Yaml workflow = root.get("workflow");
    String cron = schedule.text("schedule").strip();
    try {
      CronSchedule.parse(cron);
    } catch (IllegalArgumentException e) {
      throw schedule.invalid(
          "schedule must be five cron fields in quotes, such as \"0 9 * * 1-5\". "
              + e.getMessage());
    }
    return new Automation(name, cron, workflow.text("workflow").strip(), workflow.place());
  }

  /** The first scheduled time after this one. */
  public Optional<ZonedDateTime> next(ZonedDateTime after) {
    try {
      return CronSchedule.parse(schedule).next(after);
    } catch (IllegalArgumentException notCron) {
      // A stored schedule that cron would not take must not stop the other automations.
      return Optional.empty();
    }
  }
}
