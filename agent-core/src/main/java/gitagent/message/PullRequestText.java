package gitagent.message;

import gitagent.contract.Context;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.llm.Model;
import gitagent.patch.Patch;
import gitagent.patch.TextBudget;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A pull request's title and text: by one model call, or from the commits.
 *
 * @param warnings what the model was not shown, or why its words are not used
 */
public record PullRequestText(String title, String body, List<String> warnings) {
  private static final int COMMITS_BUDGET = 12_000;
  private static final int BODY_BUDGET = 24_000;

  /** Trailers that speak of one commit, and mean nothing in a pull request. */
  private static final Pattern TRAILER =
      Pattern.compile("(?im)^(signed-off-by|change-id|co-authored-by): .*\\R?");

  /**
   * Describes some commits.
   *
   * @param change all that they change
   * @param template empty if there is none
   */
  public static PullRequestText write(
      Context context, List<Commit> oldestFirst, Patch change, String template) {
    Repo repo = context.repo();
    MessageWriter writer = new MessageWriter(context, repo.branch().orElse(null));
    Model model = context.model();
    if (model == null) {
      return plain(writer, oldestFirst, template, List.of());
    }
    DiffSample sample = DiffSample.of(change, repo);
    IntFunction<String> ask =
        budget ->
            writer.consult(
                model,
                "pull-request.md",
                (template.isEmpty() ? "" : "Template:\n" + template + "\n\n")
                    + "Commits, oldest first:\n"
                    + listed(oldestFirst, Math.min(COMMITS_BUDGET, budget / 2))
                    + "\n\n"
                    + sample.render(budget).text());
    int budget = DiffSample.BUDGET - COMMITS_BUDGET;
    String reply;
    try {
      reply = ask.apply(budget);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.CONTEXT_OVERFLOW) {
        throw failure;
      }
      budget = MessageWriter.SMALL_BUDGET;
      reply = ask.apply(budget);
    }
    // Only a fence around the whole reply is taken off, since the text may hold fences of its own.
    String[] parts =
        reply
            .strip()
            .replaceFirst("(?s)\\A(`{3,})[\\w-]*\n(.*)\n\\1\\z", "$2")
            .strip()
            .split("\n", 2);
    String title =
        ReplyCleaner.clean(
            parts[0].replaceFirst("(?i)^(#+ +)?(\\**(title|标题)\\**[:：]\\** *)?", ""));
    if (title.isEmpty() || parts.length == 1) {
      return plain(
          writer,
          oldestFirst,
          template,
          List.of("The model gave no title and text, so these are from the commits."));
    }
    boolean cut = !sample.render(budget).warnings().isEmpty();
    return of(
        writer.withTicket(title + "\n\n" + parts[1].strip()),
        cut ? List.of("The diff was cut to fit the model.") : List.of());
  }

  private static PullRequestText plain(
      MessageWriter writer, List<Commit> oldestFirst, String template, List<String> warnings) {
    List<Commit> own =
        oldestFirst.stream()
            .filter(commit -> !commit.subject().matches("(fixup|squash|amend)! .*"))
            .toList();
    List<Commit> commits = own.isEmpty() ? oldestFirst : own;
    // A branch's first commit usually says what it is for, and the later ones mend it.
    String title =
        commits.stream()
            .map(Commit::subject)
            .filter(subject -> !MessageRules.isFiller(subject))
            .findFirst()
            .orElse(commits.get(0).subject());
    String first = explanation(commits.get(0));
    String text =
        commits.size() == 1 && !first.isEmpty()
            ? TextBudget.fit(first + "\n", BODY_BUDGET)
            : listed(commits, BODY_BUDGET);
    return of(writer.withTicket(title + "\n\n" + TemplateSections.fill(template, text)), warnings);
  }

  private static PullRequestText of(String whole, List<String> warnings) {
    String[] parts = whole.split("\n\n", 2);
    return new PullRequestText(parts[0], parts[1], warnings);
  }

  /** With their explanations if those fit. */
  private static String listed(List<Commit> commits, int budget) {
    String whole =
        commits.stream()
            .map(
                commit ->
                    ("- "
                            + commit.subject()
                            + "\n\n"
                            + explanation(commit).indent(2).replaceAll("(?m)^ +$", ""))
                        .strip())
            .collect(Collectors.joining("\n"));
    return TextBudget.bytes(whole) <= budget
        ? whole
        : TextBudget.fit(
            commits.stream()
                .map(commit -> "- " + commit.subject() + "\n")
                .collect(Collectors.joining()),
            budget);
  }

  private static String explanation(Commit commit) {
    return TRAILER.matcher(commit.body()).replaceAll("").strip();
  }
}
