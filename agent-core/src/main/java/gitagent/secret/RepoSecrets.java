package gitagent.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Redacts what leaves one repository for a model or a client. On top of what {@link Redactor} knows
 * by shape, it hides the values of the repository's own credential files, so that no command and no
 * output format needs a rule of its own. Those files are looked for only when a text could quote a
 * file, so a status or a list of branches starts no process.
 */
public final class RepoSecrets {
  private final KnownValues known = new KnownValues();
  private final Repo repo;
  private CredentialSearch search;

  public RepoSecrets(Repo repo) {
    this.repo = repo;
    search = new CredentialSearch(repo, known);
  }

  /** For the journal, which cannot wait for git: knows the credential files at the root only. */
  public static JsonNode redactAtRoot(Path root, JsonNode node) {
    KnownValues known = new KnownValues();
    if (node.isTextual() || !node.isEmpty()) {
      CredentialSearch.inFolder(root, known);
    }
    return Redactor.redact(node, known);
  }

  /** A call's result, after a look at each version of a credential file that it may have read. */
  public synchronized JsonNode redact(JsonNode args, JsonNode result) {
    learnFor(args, result);
    JsonNode redacted = Redactor.redact(result, known);
    if (showsOnlyMatches(args)
        && redacted.path("data") instanceof ObjectNode data
        && data.has("output")) {
      data.put(
          "output",
          Pattern.compile(".+")
              .matcher(data.path("output").asText())
              .replaceAll(line -> Matcher.quoteReplacement(known.withoutPiece(line.group()))));
    }
    return redacted;
  }

  /** Text that may quote the repository's files, such as a diff or a preview. */
  public synchronized String redact(String text) {
    learnFor(Json.object(), Json.of(text));
    return redactKnown(text);
  }

  /** Text that quotes no file that has not been through here, such as a request. */
  public synchronized String redactKnown(String text) {
    return Redactor.redact("", text, known);
  }

  /** {@code git grep -o} prints any piece of a line, however short, with nothing around it. */
  private static boolean showsOnlyMatches(JsonNode args) {
    List<String> words = args.path("args").valueStream().map(JsonNode::asText).toList();
    return words.contains("grep")
        && words.stream().anyMatch(word -> word.matches("(?s)-\\w*o.*|--on.*"));
  }

  private void learnFor(JsonNode args, JsonNode output) {
    if (mayQuoteFile(output)) {
      try {
        search.run(args, output);
      } catch (Failure gitDidNotRun) {
        // The call's own result must still be delivered. File names and shapes are still masked.
        // A new search forgets what this one had marked as seen without reading it.
        search = new CredentialSearch(repo, known);
      }
    }
  }

  /** Names, ids and our own sentences hold neither a line's end nor an assignment. */
  private static boolean mayQuoteFile(JsonNode node) {
    if (node.isTextual()) {
      return Chars.hasAny(node.asText(), "\n\0=");
    }
    return node.has("content")
        || node.has("output")
        || node.has("words")
        || node.valueStream().anyMatch(RepoSecrets::mayQuoteFile);
  }
}
