package gitagent.knowledge.item;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A workflow on a schedule.
 *
 * @param place the file and line that name the workflow
 */
public record Automation(String name, String schedule, String workflow, String place) {
  private static final Map<String, String> NICKNAMES =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *");

  static Automation parse(String name, String file, String content) {
    Yaml root = Yaml.parse(file, content).only("name", "description", "schedule", "workflow");
    Yaml schedule = root.get("schedule");
    Yaml workflow = root.get("workflow");
    String cron = schedule.text("schedule").strip();
    try {
      times(cron);
    } catch (IllegalArgumentException e) {
      throw schedule.invalid(
          "schedule must be five cron fields in quotes, such as \"0 9 * * 1-5\". "
              + e.getMessage());
    }
    return new Automation(name, cron, workflow.text("workflow").strip(), workflow.place());
  }

  /** The first scheduled time after this one. */
  public Optional<ZonedDateTime> next(ZonedDateTime after) {
    return times(schedule).nextExecution(after);
  }

  private static ExecutionTime times(String schedule) {
    CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    return ExecutionTime.forCron(
        parser.parse(NICKNAMES.getOrDefault(schedule.toLowerCase(Locale.ROOT), schedule)));
  }
}
