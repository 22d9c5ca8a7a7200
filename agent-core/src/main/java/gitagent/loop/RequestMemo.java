package gitagent.loop;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.TypedRequest;
import gitagent.journal.snapshot.LastRequest;
import gitagent.knowledge.Script;
import gitagent.llm.Model;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import gitagent.tools.cases.KeepCase;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notes each request of a conversation as the worktree's last, so that it can become a case. */
final class RequestMemo {
  private static final int EARLIER_KEPT = 3;

  /** An attempt to keep a request, in words that were not read as one. */
  private static final Pattern KEEPING =
      Pattern.compile("(?i)\\bas an? (?:\\w+ )?(?:test|case)\\b|[为成作](?:测试|用例)");

  private final Deque<TypedRequest.Exchange> earlier = new ArrayDeque<>();

  /** Whether a turn only speaks of the request before it, which so stays the last. */
  static boolean isAside(String text, RequestReport report) {
    if (report.results().isEmpty()) {
      return KEEPING.matcher(text).find()
          || (report.error() == null && report.usage().calls() == 0);
    }
    return report.results().stream().anyMatch(result -> result.tool().equals(KeepCase.NAME));
  }

  static String ending(Progress progress, boolean dryRun) {
    Failure error = progress.error();
    if (dryRun) {
      return TypedRequest.DRY_RUN;
    } else if (error != null) {
      return error.code().id();
    }
    return progress.wasPicked() ? TypedRequest.PICKED : TypedRequest.DONE;
  }

  /**
   * Notes one.
   *
   * @param calls its results, with one for each step of a workflow
   */
  void note(Context context, RequestReport report, List<Result> calls, String ending) {
    List<Result> ran = calls.stream().filter(result -> result.outcome() != null).toList();
    List<Step> outside =
        ran.stream()
            .flatMap(result -> Stream.ofNullable(result.preview()))
            .flatMap(preview -> preview.steps().stream())
            .filter(Step::leavesRepository)
            .toList();
    String answer =
        Stream.concat(
                ran.stream()
                    .flatMap(result -> Stream.ofNullable(result.outcome()))
                    .map(Outcome::summary),
                Stream.of(report.reply()))
            .collect(Collectors.joining("\n"))
            .strip();
    JsonNode safe =
        RepoSecrets.redactAtRoot(
            context.repo().root(), Json.of(List.of(context.request().text(), answer)));
    Model model = context.model();
    TypedRequest request =
        new TypedRequest(
            report.requestId(),
            safe.path(0).asText(),
            context.repo().layout().prefix(),
            Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
            Objects.toString(context.caller().stateCommit(), ""),
            model == null || report.usage().calls() == 0 ? "" : model.name(),
            ending,
            ran.stream().map(Result::tool).distinct().toList(),
            calls.stream().flatMap(result -> Stream.ofNullable(result.operation())).toList(),
            outside.stream().flatMap(step -> Script.runBy(step).stream()).toList(),
            outside.stream()
                .filter(step -> Script.runBy(step).isEmpty())
                .map(step -> JournalEntry.brief(step.words()))
                .toList(),
            List.copyOf(earlier));
    new LastRequest(new JournalPaths(context.repo().layout())).ended(request);
    // A case that was told a memory in an earlier turn would pass under a version without it.
    if (!request.teaches() && !answer.isEmpty()) {
      earlier.add(
          new TypedRequest.Exchange(
              JournalEntry.cut(request.words()), JournalEntry.cut(safe.path(1).asText())));
    }
    if (earlier.size() > EARLIER_KEPT) {
      earlier.remove();
    }
  }
}
