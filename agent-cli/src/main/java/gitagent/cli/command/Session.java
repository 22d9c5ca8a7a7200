package gitagent.cli.command;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Environment;
import gitagent.host.FileNames;
import gitagent.llm.Usage;
import gitagent.loop.Conversation;
import gitagent.settings.Settings;
import gitagent.text.wording.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One place to work in. Its repository is opened when something first needs it. */
public final class Session {
  private final Environment environment;
  private final Settings.Flags flags;
  private @Nullable GitAgent agent;
  private @Nullable Conversation conversation;
  private Language opening = Language.ENGLISH;
  private Usage cleared = Usage.NONE;

  public Session(Environment environment, Settings.Flags flags) {
    this.environment = environment;
    this.flags = flags;
  }

  /** The place and the settings that a command line names. */
  public static Session of(CommandLine line, Environment environment) {
    Environment here = environment;
    for (String path : line.values("--repo")) {
      here = here.in(Path.of(path));
    }
    Optional<String> turns = line.value("--max-turns");
    if (turns.isPresent() && !turns.get().matches("0*[1-9][0-9]{0,5}")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "--max-turns needs a whole number from 1 to 999999, not '" + turns.get() + "'.",
          "For example: --max-turns 20");
    }
    return new Session(
        here,
        new Settings.Flags(
            line.value("--model").orElse(null),
            line.has("--offline"),
            turns.isPresent() ? Integer.valueOf(turns.get()) : null));
  }

  public Environment environment() {
    return environment;
  }

  public Settings.Flags flags() {
    return flags;
  }

  public GitAgent agent() {
    if (agent == null) {
      agent = GitAgent.open(environment, flags);
    }
    return agent;
  }

  public Conversation conversation() {
    if (conversation == null) {
      conversation = agent().converse(agent().actor(), Caller.Kind.PERSON);
    }
    return conversation;
  }

  /** Starts a new conversation, in the same language, on the agent's state as it is now. */
  public void clear() {
    cleared = usage();
    Language language = language();
    conversation = null;
    conversation().speak(language);
  }

  /** The model calls and tokens of all its conversations. */
  public Usage usage() {
    return conversation == null ? cleared : cleared.plus(conversation.usage());
  }

  /** Notes the first request, so that a failure to open the repository is in its language too. */
  public void opensWith(String request) {
    opening =
        opening.after(
            request,
            name -> Files.exists(FileNames.typed(environment.directory(), name.replace("\0", ""))));
  }

  public Language language() {
    return conversation == null ? opening : conversation.language();
  }
}
