package gitagent.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.MessageCleanup;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The file that commit.template names. As in git, it shapes a message that is still to be written
 * and never one that is given.
 *
 * @param text empty if there is no template
 */
public record CommitTemplate(Repo repo, String text) {
  private static final int MOST_BYTES = 8_000;

  /**
   * A line for a person to fill in: a bare label or bullet, or one with a "&lt;placeholder&gt;".
   */
  private static final Pattern BLANK =
      Pattern.compile(".*[:：]|[-*]|.*<[^<>@]*>.*|\\[[^\\]]*\\]|.*(\\.\\.\\.|…)");

  private static final Pattern TRAILER = Pattern.compile("[\\w-]+: .+");

  private static final Pattern TRAILERS = Pattern.compile("\n(\n" + TRAILER + ")+\\z");

  public static CommitTemplate of(Repo any) {
    Repo repo = any.original();
    if (any.config("commit.template").orElse("").isEmpty()) {
      return new CommitTemplate(repo, "");
    }
    Path file =
        repo.root().resolve(any.text(GitCommand.of("config", "--path", "commit.template")).strip());
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MOST_BYTES), UTF_8).replace("\uFEFF", "");
      return new CommitTemplate(
          repo, text.lines().map(String::stripTrailing).collect(Collectors.joining("\n")));
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.IO_FAILED,
          "commit.template names " + file + ", which cannot be read.",
          "Correct that setting, or give a message yourself.");
    }
  }

  private List<String> content() {
    return text.isBlank() ? List.of() : MessageCleanup.withoutComments(repo, text).lines().toList();
  }

  /**
   * A message with the template's finished lines below it. Its trailers stay last, as one block.
   */
  String under(String message, boolean onlyTrailers) {
    Map<Boolean, List<String>> lines =
        content().stream()
            .filter(line -> !line.isBlank() && !isToFill(line) && !message.contains(line))
            .collect(Collectors.partitioningBy(line -> TRAILER.matcher(line).matches()));
    String prose = onlyTrailers ? "" : String.join("\n", lines.getOrDefault(false, List.of()));
    String trailers = String.join("\n", lines.getOrDefault(true, List.of()));
    String body = prose.isEmpty() ? message : message + "\n\n" + prose;
    boolean endsInTrailers = TRAILERS.matcher(body).find();
    return trailers.isEmpty() ? body : body + (endsInTrailers ? "\n" : "\n\n") + trailers;
  }

  /** Says what a message that no model wrote cannot fill in. */
  List<String> unfilled() {
    List<String> blanks =
        content().stream().filter(line -> !line.isBlank() && isToFill(line)).toList();
    return blanks.isEmpty()
        ? List.of()
        : List.of(
            "These lines of commit.template are not filled in, and are left out: "
                + Words.list(blanks, 5)
                + ".");
  }

  /** What an editor opens: the draft, and the template's comments and the blanks that it lacks. */
  public String forEditor(String draft) {
    String rest = String.join("\n", missingFrom(draft));
    Matcher trailers = TRAILERS.matcher(draft);
    int end = trailers.find() ? trailers.start() : draft.length();
    return rest.isEmpty() ? draft : draft.substring(0, end) + "\n\n" + rest + draft.substring(end);
  }

  /**
   * The edited text without the template's comments, and without blanks that were left as they
   * were.
   */
  public String fromEditor(String edited, String draft) {
    List<String> ours = missingFrom(draft);
    List<String> content = content();
    List<String> lines = edited.lines().map(String::stripTrailing).toList();
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      // A label with the person's own text on the next line is filled in.
      boolean heads =
          content.contains(line)
              && at + 1 < lines.size()
              && !lines.get(at + 1).isBlank()
              && !ours.contains(lines.get(at + 1));
      if (!ours.contains(line) || heads) {
        kept.add(line);
      }
    }
    return String.join("\n", kept).strip();
  }

  private List<String> missingFrom(String draft) {
    return text.lines().filter(line -> !line.isBlank() && !draft.contains(line)).toList();
  }

  /** The first line stands where the subject goes. */
  private boolean isToFill(String line) {
    return BLANK.matcher(line).matches()
        || (text.lines().limit(1).anyMatch(line::equals) && !TRAILER.matcher(line).matches());
  }
}
