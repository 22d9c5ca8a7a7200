package gitagent.cli.state;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.GitAgent;
import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Caller;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Automation;
import gitagent.knowledge.schedule.Crontab;
import gitagent.knowledge.schedule.ScheduledAutomation;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.text.Json;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** {@code git-agent automations}. It needs no repository, since it serves every project. */
public final class AutomationsCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "automations [COMMAND]",
        """
        Run workflows on a schedule.
          list        The automations of all your projects.
          run-due     Run those whose time has come.
          install     Have cron call run-due every five minutes.
          uninstall   Take that out of your crontab.""");
  }

  @Override
  public boolean fits(List<String> words) {
    return words.size() <= 1;
  }

  /** Whoever cannot use git-agent must still be able to take it out. */
  @Override
  public boolean startsWithOldGit(List<String> words) {
    return words.equals(List.of("uninstall"));
  }

  @Override
  public int run(Invocation in) {
    String command = in.words().isEmpty() ? "list" : in.words().get(0);
    return switch (command) {
      case "list" -> list(in);
      case "run-due" -> runDue(in);
      case "install", "uninstall" -> schedule(in, command.equals("install"));
      default ->
          throw new Failure(
              ErrorCode.INVALID_ARGUMENTS,
              "automations has no command called " + command + ".",
              "Use list, run-due, install or uninstall.");
    };
  }

  private static int list(Invocation in) {
    ArrayNode rows = Json.array();
    for (ScheduledAutomation each : ScheduledAutomation.all(StateHome.of(in.environment()))) {
      Automation automation = each.automation();
      boolean paused = each.project().isGone();
      Optional<String> next =
          each.next(ZonedDateTime.now(ZoneId.systemDefault()))
              .filter(time -> !paused)
              .map(time -> time.toOffsetDateTime().toString());
      rows.add(
          describe(each)
              .put("schedule", automation.schedule())
              .put("paused", paused)
              .set("next", Json.of(next)));
      if (!in.json()) {
        in.text()
            .line(
                automation.name()
                    + ": "
                    + automation.workflow()
                    + " at "
                    + automation.schedule()
                    + " in "
                    + each.repository()
                    + (paused
                        ? ", paused: the clone is no longer there"
                        : ", next " + next.orElse("never")));
      }
    }
    if (in.json()) {
      in.out().json(rows);
    } else if (rows.isEmpty()) {
      in.text().line("No automation is in force.");
    }
    return 0;
  }

  private static int runDue(Invocation in) {
    StateHome home = StateHome.of(in.environment());
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    ArrayNode runs = Json.array();
    for (ScheduledAutomation each : ScheduledAutomation.all(home)) {
      in.cancellation().check();
      if (!each.project().isGone() && each.isDue(now) && (in.dryRun() || each.claim(home, now))) {
        in.text()
            .line(
                TextStyle.BOLD,
                now.toLocalDateTime().withNano(0)
                    + " "
                    + each.automation().name()
                    + " in "
                    + each.repository());
        runs.add(describe(each).setAll(unattended(in, each)));
      }
    }
    if (in.json()) {
      in.out().json(runs);
    } else if (runs.isEmpty() && in.environment().terminal()) {
      in.text().line("Nothing is due.");
    }
    return runs.valueStream().allMatch(run -> run.path("ok").asBoolean()) ? 0 : 1;
  }

  /** Runs one automation with nobody watching, and describes how it ended. */
  private static ObjectNode unattended(Invocation in, ScheduledAutomation each) {
    try {
      GitAgent agent =
          GitAgent.open(in.environment().in(each.repository()).withoutTerminal(), in.flags());
      Consent consent = in.consentFlags().unattended();
      RequestReport ending =
          agent
              .converse("automation " + each.automation().name(), Caller.Kind.UNATTENDED)
              .command(
                  List.of(ToolCall.of("run_workflow", "name", each.automation().workflow())),
                  "run " + each.automation().workflow(),
                  "",
                  new Channel(consent, in.renderer(), in.cancellation()));
      in.renderer().ended(ending);
      return ending.toJson();
    } catch (Failure unreachable) {
      // One repository that cannot be opened must not stop the others.
      in.renderer().failure(unreachable);
      return Json.object(
          "ok",
          false,
          "error",
          Json.object()
              .with("code", unreachable.code())
              .with("message", unreachable.getMessage())
              .with("hint", unreachable.hint()));
    }
  }

  private static int schedule(Invocation in, boolean install) {
    Crontab crontab = new Crontab(in.environment());
    String launcher = System.getProperty("gitagent.launcher", "git-agent");
    if (in.dryRun()) {
      in.text()
          .line(
              "Dry run: it would "
                  + (install ? "add to" : "remove from")
                  + " your crontab: "
                  + crontab.line(launcher));
    } else if (install) {
      crontab.install(launcher);
      in.text()
          .line(
              "Cron now runs the due automations every five minutes. Their output goes to "
                  + crontab.log()
                  + ".");
    } else {
      in.text()
          .line(
              crontab.uninstall()
                  ? "Removed git-agent from your crontab."
                  : "Your crontab has no git-agent line.");
    }
    if (in.json()) {
      in.out().json(Json.object("ok", true, "dry_run", in.dryRun()));
    }
    return 0;
  }

  private static ObjectNode describe(ScheduledAutomation each) {
    return Json.object()
        .with("name", each.automation().name())
        .with("workflow", each.automation().workflow())
        .with("repository", each.repository().toString());
  }
}
