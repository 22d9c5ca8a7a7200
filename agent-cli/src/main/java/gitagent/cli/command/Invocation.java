package gitagent.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.GitAgent;
import gitagent.cli.render.Printer;
import gitagent.cli.render.Renderer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.guard.ConsentFlags;
import gitagent.guard.Events;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.llm.ToolCall;
import gitagent.loop.Conversation;
import gitagent.loop.RequestReport;
import gitagent.settings.Settings;
import gitagent.text.Json;
import gitagent.text.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a command: what was typed, and everything that the command may use. */
public final class Invocation {
  private final CommandLine line;
  private final Session session;
  private final Console console;
  private final Cancellation cancellation = new Cancellation();
  private @Nullable Renderer renderer;

  public Invocation(CommandLine line, Session session, Console console) {
    this.line = line;
    this.session = session;
    this.console = console;
  }

  /** Runs the work and gives its exit code. This is where every failure becomes text or JSON. */
  public int run(ToIntFunction<Invocation> work) {
    try {
      return work.applyAsInt(this);
    } catch (RuntimeException e) {
      return fail(Failure.from(e));
    } catch (LinkageError | StackOverflowError e) {
      return fail(Failure.from(new IllegalStateException(e)));
    } catch (OutOfMemoryError e) {
      return fail(
          new Failure(
              ErrorCode.TOO_LARGE,
              "git-agent ran out of memory.",
              "Ask for less at once, or set GIT_AGENT_JAVA_OPTS=-Xmx2g."));
    } finally {
      console.spinner().stop();
      console.interrupts().watch(null);
    }
  }

  public CommandLine line() {
    return line;
  }

  /** The words after the command's name, without the options. */
  public List<String> words() {
    return line.words();
  }

  /** Whether an option was given, by its long name. */
  public boolean has(String option) {
    return line.has(option);
  }

  public Optional<String> value(String option) {
    return line.value(option);
  }

  public boolean json() {
    return has("--json");
  }

  public boolean dryRun() {
    return has("--dry-run");
  }

  public Session session() {
    return session;
  }

  /** Its directory is the one that {@code --repo} names. */
  public Environment environment() {
    return session.environment();
  }

  public Settings.Flags flags() {
    return session.flags();
  }

  /** Opens the repository on first use, or fails with {@code not_a_repository}. */
  public GitAgent agent() {
    return session.agent();
  }

  /** The person's conversation; in the REPL, the one that is going on. */
  public Conversation conversation() {
    return session.conversation();
  }

  /** Words our messages for the person, in the language that the conversation has now. */
  public Wording wording() {
    return new Wording(session.language());
  }

  public Console console() {
    return console;
  }

  /** Standard output. Under {@code --json}, write only JSON to it. */
  public Printer out() {
    return console.out();
  }

  public Printer err() {
    return console.err();
  }

  /** For a person: standard output, or standard error under {@code --json}. */
  public Printer text() {
    return json() ? console.err() : console.text();
  }

  /** Shows a person what may be long: on a terminal, through git's pager. */
  public void page(Consumer<Printer> content) {
    if (json() || !console.stdio().outIsTerminal()) {
      content.accept(text());
    } else {
      text().paged(content, all -> Pager.show(all, console, environment()));
    }
  }

  /** Ctrl-C cancels it. From now on the process waits for the command to return before it ends. */
  public Cancellation cancellation() {
    console.interrupts().watch(cancellation);
    return cancellation;
  }

  /** One line from the person; nothing at the end of input. */
  public Optional<String> ask(String question) {
    return ask(question, "");
  }

  /** As {@link #ask(String)}; a terminal offers the draft for editing. */
  public Optional<String> ask(String question, String draft) {
    return console.ask(question, draft, cancellation());
  }

  /** Asks with {@code [y/N]} added. */
  public boolean confirm(String question) {
    return approver().confirm(question);
  }

  public TerminalApprover approver() {
    return new TerminalApprover(console, console.questions(), cancellation(), this::wording);
  }

  /** The flags about consent, as typed. They need no repository. */
  public ConsentFlags consentFlags() {
    return new ConsentFlags(
        has("--yes"), has("--force-destructive"), dryRun(), Set.copyOf(line.values("--allow")));
  }

  public Renderer renderer() {
    if (renderer == null) {
      Printer plans = dryRun() || json() ? text() : console.questions();
      renderer =
          new Renderer(
              text(), plans, err(), console.spinner(), this::page, has("--verbose"), this::wording);
    }
    return renderer;
  }

  /** Shows a request as it runs, and asks the person. */
  public Channel channel() {
    return channel(approver(), renderer());
  }

  public Channel channel(Approver approver, Events events) {
    Consent consent = consentFlags().forPerson(agent().settings().autoApproveLocal(), approver);
    return new Channel(consent, events, cancellation());
  }

  /** Says what the person should hear before working here, such as a change that was cut off. */
  public void showNotices() {
    agent().notices().forEach(renderer()::notice);
  }

  /** Runs our own calls as one previewed plan, shows how it ended and gives the exit code. */
  public int command(String text, ToolCall... calls) {
    return finish(conversation().command(List.of(calls), text, "", channel()));
  }

  /** Shows how a request ended, as text or JSON, and gives its exit code. */
  public int finish(RequestReport ending) {
    renderer().ended(ending);
    if (dryRun() && ending.closing().isEmpty() && ending.error() == null) {
      text().line(TextStyle.DIM, wording().statement("Dry run: nothing was changed."));
    }
    if (json()) {
      out().json(ReportJson.of(ending, wording()));
    }
    return ending.exitCode();
  }

  /** Shows a failure, as text or JSON, and gives its exit code. */
  public int fail(Failure failure) {
    environment().trace().failed(failure);
    renderer().failure(failure);
    int exit = failure.code().exit();
    if (json()) {
      ObjectNode error =
          Json.object(
              "code", failure.code(), "message", failure.getMessage(), "hint", failure.hint());
      out()
          .json(Json.object("ok", false, "exit_code", exit, "warnings", List.of(), "error", error));
    }
    return exit;
  }
}
