package gitagent.contract;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.MessageCleanup;
import gitagent.git.Repo;
import gitagent.git.SharedName;
import java.util.ArrayList;
import java.util.List;

/** Settles the arguments whose meaning depends on the repository, the same way for every tool. */
public final class ArgumentMeanings {
  private final Repo repo;
  private final List<String> warnings = new ArrayList<>();

  private ArgumentMeanings(Repo repo) {
    this.repo = repo;
  }

  /** The tool's plan for these arguments. */
  public static <A extends Record> Plan plan(Tool<A> tool, JsonNode json, Context context) {
    ArgumentMeanings meanings = new ArgumentMeanings(context.repo());
    A args = Arguments.bind(tool.spec(), json, context.repo().layout(), meanings::of);
    return tool.plan(args, context).warning(meanings.warnings);
  }

  private String of(Arg.Kind kind, String text) {
    return switch (kind) {
      case TEXT, REF, PATH -> text;
      case BRANCH_FIRST -> branchFirst(text);
      case MESSAGE -> cleaned(text);
      case COMMIT -> {
        SharedName.refuse(repo, text);
        yield text;
      }
    };
  }

  private String branchFirst(String text) {
    String revision = text;
    for (SharedName shared : SharedName.in(repo, text)) {
      revision = shared.asBranchIn(revision);
      warnings.add(shared.warning());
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
