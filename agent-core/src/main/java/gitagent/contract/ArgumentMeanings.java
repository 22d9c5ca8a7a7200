package gitagent.contract;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.MessageCleanup;
import gitagent.git.Repo;
import gitagent.git.SharedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Settles the arguments whose meaning depends on the repository, the same way for every tool. */
public final class ArgumentMeanings {
  private final Repo repo;
  private final String request;
  private final List<String> warnings = new ArrayList<>();

  private ArgumentMeanings(Context context) {
    repo = context.repo();
    request = context.request().typed();
  }

  /** The tool's plan for these arguments. */
  public static <A extends Record> Plan plan(Tool<A> tool, JsonNode json, Context context) {
    ArgumentMeanings meanings = new ArgumentMeanings(context);
    A args = Arguments.bind(tool.spec(), json, context.repo().layout(), meanings::of);
    return tool.plan(args, context).warning(meanings.warnings);
  }

  private String of(Arg.Kind kind, String text) {
    return switch (kind) {
      case TEXT, REF, PATH -> text;
      case COMMIT, BRANCH_FIRST -> withOneMeaning(text, kind);
      case MESSAGE -> cleaned(text);
    };
  }

  private String withOneMeaning(String text, Arg.Kind kind) {
    String revision = text;
    for (SharedName shared : SharedName.in(repo, text)) {
      Optional<String> said = shared.spelledOutIn(request);
      if (said.isPresent()) {
        revision = shared.replacedIn(revision, said.get());
      } else if (kind == Arg.Kind.COMMIT) {
        throw shared.question();
      } else {
        revision = shared.asBranchIn(revision);
        warnings.add(shared.warning());
      }
    }
    return revision;
  }

  private String cleaned(String message) {
    String kept = MessageCleanup.of(repo, message);
    if (!kept.equals(message)) {
      warnings.add(
          "With commit.cleanup=strip, the message loses the lines that git takes for comments.");
    } else if (MessageCleanup.wouldTakeSubject(repo, message)) {
      warnings.add(
          "The setting commit.cleanup is not followed. It would take the subject for a comment.");
    }
    return kept;
  }
}
