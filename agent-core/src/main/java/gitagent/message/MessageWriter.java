package gitagent.message;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Context;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.MessageCleanup;
import gitagent.git.Repo;
import gitagent.knowledge.CommitStyle;
import gitagent.knowledge.Knowledge;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.message.outline.Outline;
import gitagent.message.outline.Outliner;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.secret.Redactor;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes commit messages in a repository's style: by one model call, or from the files' outlines.
 */
public final class MessageWriter {
  private static final int USUAL_SUBJECT = 72;
  private static final int EXAMPLES = 8;

  /** For a second try, where a small model's context could not hold the first. */
  static final int SMALL_BUDGET = 6_000;

  private final Context context;

  private final Style style;
  private final boolean conventional;
  private final int longest;

  /** Whether a policy sets the length, so that a longer subject would be refused. */
  private final boolean strict;

  private final String remembered;
  private final @Nullable String ticket;
  private final CommitTemplate template;

  /** For commits on this branch, which is null when HEAD is detached. */
  public MessageWriter(Context context, @Nullable String branch) {
    this.context = context;

    CommitStyle wanted = Knowledge.commitStyle(context);
    style = Style.of(context.repo()).under(wanted.convention());
    remembered = wanted.memories();
    strict = wanted.maxSubject() != null;
    conventional = style.convention() != Style.Convention.OTHER;
    longest = Objects.requireNonNullElse(wanted.maxSubject(), USUAL_SUBJECT);
    template = CommitTemplate.of(context.repo());
    ticket = branch == null ? null : Ticket.in(branch).orElse(null);
  }

  /**
   * One message for commits that become one.
   *
   * @param base the parent of the oldest; null if that is a root commit
   */
  public static Draft forSquash(Context context, @Nullable String base, List<Commit> oldestFirst) {
    Repo repo = context.repo();
    MessageWriter writer = new MessageWriter(context, repo.branch().orElse(null));
    List<String> subjects = oldestFirst.stream().map(Commit::subject).toList();
    if (context.model() == null) {
      String old =
          oldestFirst.stream()
              .map(c -> "- " + (c.subject() + "\n" + c.body().indent(2)).strip())
              .collect(Collectors.joining("\n"));
      Optional<String> telling = subjects.stream().filter(writer::fits).findFirst();
      if (telling.isPresent()) {
        return new Draft(writer.withTicket(telling.get() + "\n\n" + old), List.of());
      }
    }
    String tip = oldestFirst.get(oldestFirst.size() - 1).hash();
    DiffSample sample = DiffSample.of(Patch.between(base, tip), repo);
    if (sample.files().isEmpty()) {
      throw new Failure(
          ErrorCode.BAD_MESSAGE,
          "Together these commits change nothing, so there is no diff to write a message from.",
          "Give a message.");
    }
    return writer.write(sample, "It replaces these commits: " + Words.list(subjects, 40));
  }

  /**
   * A message for a change of at least one file.
   *
   * @param hint what the person wants of it; may be empty
   */
  public Draft write(DiffSample sample, String hint) {
    Model model = context.model();
    if (model == null) {
      return new Draft(
          plain(sample.patch, sample.repo, sample.files(), Outliner.Selection.ALL),
          template.unfilled());
    }
    try {
      return ask(model, sample.render(DiffSample.BUDGET), hint);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.CONTEXT_OVERFLOW) {
        throw failure;
      }
      return ask(model, sample.render(SMALL_BUDGET), hint);
    }
  }

  /** A message that names what changes in some files of a patch, written without a model. */
  public String plain(
      Patch patch, Repo repo, List<FileChange> files, Outliner.Selection selection) {
    List<FileChange> handMade =
        PlainMessage.byImportance(files).stream()
            .filter(file -> !FileRole.of(file.path()).isMachineMade())
            .toList();
    Map<String, Outline> outlines =
        Outliner.read(patch, repo, handMade, path -> FileRole.of(path) == FileRole.TEST, selection);
    String message =
        new PlainMessage(files, outlines, style.chinese()).write(conventional, longest);
    // A name may be a value from one of the repository's own credential files, whatever its shape.
    JsonNode text = Json.of(message);
    if (!outlines.isEmpty()
        && !RepoSecrets.redactAtRoot(context.repo().original().root(), text).equals(text)) {
      message = new PlainMessage(files, Map.of(), style.chinese()).write(conventional, longest);
    }
    return template.under(withTicket(message), false);
  }

  /** Makes one call with no tools, and gives the reply without the model's thoughts. */
  public String consult(Model model, String promptFile, String material) {
    List<Message> messages =
        List.of(
            new Message.Instructions(Prompts.read(promptFile).strip() + "\n" + rules()),
            new Message.User(Redactor.redact(material)));
    Model.Reply reply =
        model.reply(messages, List.of(), piece -> {}, context.repo().cancellation());
    return ReplyCleaner.withoutThoughts(reply.message().text());
  }

  /** A model's words as a message that is fit to commit, or a failure. */
  public String finish(String reply) {
    String message = MessageCleanup.of(context.repo(), ReplyCleaner.clean(reply));
    if (message.isEmpty()) {
      throw new Failure(
          ErrorCode.BAD_MESSAGE,
          "The model's reply was empty: it held no commit message.",
          "Try again, give a message yourself, or pass --offline for a plain one.");
    }
    try {
      MessageRules.judge(message, () -> style);
    } catch (Failure bad) {
      throw new Failure(
          bad.code(),
          "The model wrote a message that will not do. " + bad.getMessage(),
          "Try again, give a message yourself, or pass --offline for a plain one.");
    }
    return template.under(withTicket(strict ? shortened(message) : message), true);
  }

  /** Cuts the subject at a word, and keeps the whole of it in the body. */
  private String shortened(String message) {
    String subject = message.lines().findFirst().orElse("");
    if (subject.codePointCount(0, subject.length()) <= longest) {
      return message;
    }
    int end = subject.offsetByCodePoints(0, longest);
    int space = subject.lastIndexOf(' ', end);
    return subject.substring(0, space > end / 2 ? space : end) + "\n\n" + message;
  }

  private Draft ask(Model model, DiffSample.Rendered diff, String hint) {
    String wish = hint.isBlank() ? "" : "\nThe author adds: " + hint.strip() + "\n";
    return new Draft(
        finish(consult(model, "commit-message.md", diff.text() + wish)), diff.warnings());
  }

  private String rules() {
    StringBuilder rules =
        new StringBuilder("- A subject has at most " + longest + " characters.\n");
    rules.append(Prompts.read(conventional ? "style-conventional.md" : "style-history.md"));
    if (style.chinese()) {
      rules.append("- Write in Chinese (中文), as this history does.\n");
    }
    if (ticket != null) {
      rules.append("- The branch's ticket, ").append(ticket).append(", is added for you.\n");
    }
    if (!style.examples().isEmpty()) {
      rules.append("\nRecent subjects. Write in their language; do not copy their content:\n");
      style.examples().stream()
          .filter(
              subject -> subject.length() <= 2 * USUAL_SUBJECT && !MessageRules.isFiller(subject))
          .limit(EXAMPLES)
          .forEach(subject -> rules.append("  ").append(subject).append('\n'));
    }

    if (!template.text().isBlank()) {
      rules
          .append('\n')
          .append(Prompts.read("style-template.md"))
          .append(template.text())
          .append('\n');
    }
    if (!remembered.isBlank()) {
      rules.append("\nThe author's preferences outrank the rules above:\n").append(remembered);
    }
    return Redactor.redact(rules.toString());
  }

  private boolean fits(String subject) {
    return subject.length() >= 5
        && subject.length() <= longest
        && !MessageRules.isFiller(subject)
        && !Style.isGits(subject)
        && (!conventional || Style.hasType(subject));
  }

  String withTicket(String message) {
    return ticket == null ? message : Ticket.carry(ticket, message, style, longest);
  }
}
