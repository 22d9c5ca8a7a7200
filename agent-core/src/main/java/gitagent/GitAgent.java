package gitagent;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Registry;
import gitagent.contract.Request;
import gitagent.git.Repo;
import gitagent.guard.Guard;
import gitagent.guard.gate.Gates;
import gitagent.host.Background;
import gitagent.host.Environment;
import gitagent.interpret.ExactLine;
import gitagent.interpret.FirstThatUnderstands;
import gitagent.interpret.ForgetReader;
import gitagent.interpret.Interpreter;
import gitagent.interpret.SituationHelp;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.interpret.reader.LearnedReader;
import gitagent.journal.Journal;
import gitagent.knowledge.Knowledge;
import gitagent.knowledge.PolicyCheck;
import gitagent.knowledge.review.ProjectState;
import gitagent.loop.Conversation;
import gitagent.secret.Redactor;
import gitagent.settings.Settings;
import gitagent.tools.Toolbox;
import gitagent.tools.commit.GenerateCommitMessage;
import gitagent.tools.repos.ReposOverview;
import java.util.List;
import java.util.stream.Stream;

/** The agent in one repository. Front ends hold no git logic and no risk logic: they call this. */
public final class GitAgent {
  private final Repo repo;
  private final Settings settings;
  private final Registry registry;

  public GitAgent(Repo repo, Settings settings) {
    this(repo, settings, Toolbox.registry());
  }

  private GitAgent(Repo repo, Settings settings, Registry registry) {
    this.registry = registry;
    this.repo = repo;
    this.settings = settings;
  }

  /** Opens the repository that holds the environment's directory, with the settings there. */
  public static GitAgent open(Environment environment, Settings.Flags flags) {
    // Every call's line in the journal is redacted, so the formats load while git is being asked.
    try (Background<String> unused = new Background<>(() -> Redactor.redact("git-agent"))) {
      Repo repo = Repo.open(environment);
      return new GitAgent(repo, Settings.load(flags, environment, repo));
    }
  }

  /** The same agent, with no tool that looks at another repository. */
  public GitAgent confined() {
    return new GitAgent(repo, settings, registry.with(List.of(new ReposOverview(true))));
  }

  /** A read-only view of the repository as it is now. */
  public Repo repo() {
    return repo.fresh();
  }

  public Settings settings() {
    return settings;
  }

  /** What the agent remembers for this project, for the commands that review and change it. */
  public ProjectState state() {
    return new ProjectState(repo(), registry, actor());
  }

  public Registry registry() {
    return registry;
  }

  /** The name in the journal of whoever started this process. */
  public String actor() {
    return settings.actor();
  }

  /** Starts a conversation, pinned to the agent's state as it is now. */
  public Conversation converse(String actor, Caller.Kind kind) {
    return converse(new Caller(actor, kind, Knowledge.active(repo).orElse(null)));
  }

  /** The same, for the person at the web page. */
  public Conversation converseOnPage() {
    return converse(
        new Caller(
            actor(), Caller.Kind.PERSON, Knowledge.active(repo).orElse(null), Caller.Via.PAGE));
  }

  /** Starts a conversation on the version that the caller is pinned to. */
  public Conversation converse(Caller caller) {
    Guard guard = new Guard(List.of(new PolicyCheck(), new Gates()));
    Interpreter phrasebook = new Phrasebook();
    Interpreter interpreter =
        new FirstThatUnderstands(
            List.of(
                new ExactLine(phrasebook),
                new SituationHelp(),
                phrasebook,
                new ForgetReader(phrasebook),
                new LearnedReader()));
    return new Conversation(repo, settings, registry, interpreter, guard, caller);
  }

  /**
   * A message for what would be committed now. It calls no model and stays out of the journal, so a
   * front end may ask for it unbidden.
   */
  public String plainCommitMessage() {
    Caller caller = new Caller(actor(), Caller.Kind.PERSON, Knowledge.active(repo).orElse(null));
    Request request = new Request(Request.newId(), "", "", false, true);
    return GenerateCommitMessage.suggest(
        new Context(repo(), caller, request, null, registry, List.of()));
  }

  /** What a person should hear at the start: a cut-off change, a doubtful setting, a review. */
  public List<String> notices() {
    return Stream.of(
            Journal.of(repo()).unfinished(), settings.warnings(), Knowledge.notices(repo()))
        .flatMap(List::stream)
        .toList();
  }
}
