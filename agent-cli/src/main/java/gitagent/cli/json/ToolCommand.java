package gitagent.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.GitAgent;
import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.contract.Caller;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.InstalledGit;
import gitagent.guard.Approver;
import gitagent.guard.Events;
import gitagent.journal.Journal;
import gitagent.llm.ToolCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;

/**
 * {@code git-agent tool}, which runs one tool for a script. It never prompts, and prints one result
 * object whatever happens.
 */
public final class ToolCommand implements Command {
  private static final int MAX_BYTES = 16 * 1024 * 1024;

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "tool NAME [JSON | -]",
        """
        Run one tool, with JSON in and out.
        With -, the arguments are read from standard input. It never prompts:
        a change needs --yes, and a destructive one --force-destructive.
        """);
  }

  @Override
  public boolean fits(List<String> words) {
    return true;
  }

  /** It makes the refusal itself, as a result object. */
  @Override
  public boolean startsWithOldGit(List<String> words) {
    return true;
  }

  @Override
  public int run(Invocation in) {
    String name = in.words().isEmpty() ? "" : in.words().get(0);
    Result result;
    try {
      new InstalledGit(in.environment()).requireNewEnough();
      ToolCall call = new ToolCall(ToolCall.newId(), name, arguments(in));
      GitAgent agent = in.agent();
      // The other notices are for a person, and cost time at every start.
      Journal.of(agent.repo()).unfinished().forEach(in.renderer()::notice);
      result =
          agent
              .converse(agent.actor(), Caller.Kind.SCRIPT)
              .call(call, in.channel(Approver.NOBODY, Events.NONE));
    } catch (RuntimeException e) {
      result = Result.unstarted(name, Failure.from(e));
    }
    if (result.error() != null) {
      in.environment().trace().failed(result.error());
    }
    in.out().json(result.toJson());
    return result.error() == null ? 0 : result.error().code().exit();
  }

  private static String arguments(Invocation in) {
    List<String> words = in.words();
    if (words.isEmpty() || words.size() > 2) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "`tool` takes a tool's name and at most one JSON object.",
          "Quote the object, as in: git-agent tool switch_branch '{\"name\": \"main\"}'");
    }
    if (words.size() == 1) {
      return "";
    }
    String json = words.get(1).equals("-") ? read(in.console().stdio().in()) : words.get(1);
    return json.startsWith("\uFEFF") ? json.substring(1) : json;
  }

  private static String read(InputStream stdin) {
    try {
      byte[] bytes = stdin.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "The arguments are larger than 16 MB.",
            "Write large content to its file, and name the path instead.");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS, "The arguments are not UTF-8.", "Save the JSON as UTF-8.");
    } catch (IOException e) {
      throw Failure.io("read standard input", e);
    }
  }
}
