package gitagent.cli.state;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.cli.command.Invocation;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.review.ProjectState;
import gitagent.knowledge.sync.RemoteAddress;
import gitagent.knowledge.sync.StateSync;
import gitagent.knowledge.sync.SyncReport;
import gitagent.text.Json;
import gitagent.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code git-agent state sync}. */
record SyncCommand(Invocation in) {
  int run(@Nullable String url) {

    ProjectState state = in.agent().state();
    StateSync sync =
        new StateSync(
            new ProjectState(
                state.repo().fresh(in.cancellation()), state.registry(), state.actor()),
            new StateSync.Options(in.dryRun(), in.has("--all")));
    RemoteAddress address = sync.address(url);
    if (!in.dryRun()
        && sync.wouldReachTheTeam(address)
        && !in.has("--yes")
        && !in.has("--force-destructive")
        && !in.confirm(
            "That is the remote of one of your projects. All who can read it would see what the agent knows of you and of all your projects. Sync with it?")) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "Not approved, so nothing was sent.",
          "Give a private repository of your own. To share with a team, use `git-agent state share`.");
    }
    SyncReport report = sync.run(address);
    show(report);
    if (in.json()) {
      in.out()
          .json(
              Json.object(
                  "ok",
                  true,
                  "dry_run",
                  in.dryRun(),
                  "remote",
                  report.remote(),
                  "sent",
                  report.sent(),
                  "candidates",
                  report.candidates().stream().map(SyncCommand::json).toList(),
                  "warnings",
                  report.warnings()));
    }
    return 0;
  }

  private static JsonNode json(SyncReport.Waiting waiting) {
    Json.Fields fields = Json.object("reason", waiting.reason(), "project", waiting.project());
    return waiting.change() == null ? fields : fields.setAll(Json.fields(waiting.change()));
  }

  private void show(SyncReport report) {
    Printer screen = in.text();
    String sent = Words.count(report.sent().size(), "change");
    if (!report.sent().isEmpty()) {
      screen.line(
          in.dryRun()
              ? "It would send " + sent + " to " + report.remote() + ":"
              : "Sent " + sent + " to " + report.remote() + ":");
      report.sent().forEach(reason -> screen.line("  " + reason));
    } else if (report.candidates().isEmpty()) {
      screen.line("Nothing new to exchange with " + report.remote() + ".");
    }
    Path here = in.agent().repo().root();
    Map<Path, List<SyncReport.Waiting>> places =
        report.candidates().stream()
            .collect(
                Collectors.groupingBy(
                    waiting -> Objects.requireNonNullElse(waiting.project(), here),
                    LinkedHashMap::new,
                    Collectors.toList()));
    places.forEach(
        (place, waiting) -> {
          screen.line(
              place.equals(here)
                  ? "From the remote, for `git-agent state review`:"
                  : "From the remote, for `git-agent state review` in " + place + ":");
          waiting.forEach(
              one -> {
                if (one.change() == null) {
                  screen.line("  " + one.reason());
                } else {
                  StateChangePrinter.waiting(one.change(), screen);
                }
              });
        });
    report.warnings().forEach(warning -> in.err().labelled(TextStyle.YELLOW, "note: ", warning));
    if (in.dryRun()) {
      screen.line(TextStyle.DIM, "Dry run: nothing was changed.");
    }
  }
}
