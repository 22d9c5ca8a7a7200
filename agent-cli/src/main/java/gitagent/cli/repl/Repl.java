package gitagent.cli.repl;

import gitagent.cli.command.Command;
import gitagent.cli.command.Console;
import gitagent.cli.command.Invocation;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.journal.AutomaticCheckpoints;
import gitagent.knowledge.Knowledge;
import gitagent.loop.RequestReport;
import gitagent.secret.Redactor;
import gitagent.text.wording.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads requests and slash commands until the end of input. No failure of one ends it. */
public final class Repl {
  private static final Set<String> LEAVING = Set.of("/exit", "/quit", "exit", "quit", "退出");
  private static final int INTERRUPTED = ErrorCode.INTERRUPTED.exit();

  private final Invocation start;
  private final Console console;
  private final OpenRepositories repositories;
  private final SlashDispatcher slashes;

  /** These wait for the next prompt, since the watcher must not write into a line being typed. */
  private final Queue<String> warnings = new ConcurrentLinkedQueue<>();

  /**
   * Makes one in the repository, and with the options, of an invocation.
   *
   * @param commands finds the command that a slash command stands for
   */
  public Repl(Invocation start, Function<String, @Nullable Command> commands) {
    this.start = start;
    console = start.console();
    repositories = new OpenRepositories(start.session());
    slashes = new SlashDispatcher(repositories, commands);
  }

  public int run() {
    try (AutomaticCheckpoints checkpoints =
        new AutomaticCheckpoints(start.dryRun(), warnings::add)) {
      return converse(checkpoints);
    }
  }

  private int converse(AutomaticCheckpoints checkpoints) {
    boolean interactive = console.stdio().interactive();
    // Reading the repository and opening the terminal take about equally long, so they run side by
    // side.
    FutureTask<RequestEditor> editor =
        new FutureTask<>(() -> new RequestEditor(console, repositories));
    if (interactive) {
      new Thread(editor, "terminal").start();
    }
    greet(interactive);
    String prompt = prompt(interactive);
    if (interactive) {
      ready(editor);
      // The HTTP client loads while the person types.
      start.agent().settings().prepareModel();
    }
    for (; ; prompt = prompt(interactive)) {
      if (interactive) {
        checkpoints.follow(repo());
      }
      Optional<String> line = interactive ? ready(editor).read(prompt) : piped(prompt, checkpoints);
      if (line.isEmpty() || LEAVING.contains(line.get().toLowerCase(Locale.ROOT))) {
        return 0;
      }
      // After Ctrl-C, the rest of a script would run against a state that it did not expect.
      if (!line.get().isEmpty() && serve(line.get()) == INTERRUPTED && !interactive) {
        return INTERRUPTED;
      }
    }
  }

  private void greet(boolean interactive) {
    String model = start.agent().settings().modelLine();
    start.text().labelled(TextStyle.BOLD, "git-agent: ", model);
    if (interactive) {
      start
          .text()
          .line(
              TextStyle.DIM,
              "Say what you want, or type a git command. /help has more, Ctrl-D leaves.");
    }
    start.agent().notices().stream()
        .filter(notice -> !notice.equals(model))
        .forEach(start.renderer()::notice);
  }

  private int serve(String line) {
    return new Invocation(start.line(), repositories.current(), console)
        .run(
            in -> {
              Optional<String> before = Knowledge.active(repo());
              int exit = serve(line, in);
              if (!Knowledge.active(repo()).equals(before)) {
                in.text()
                    .line(
                        TextStyle.DIM, in.wording().statement("/clear starts a new conversation."));
              }
              return exit;
            });
  }

  private int serve(String line, Invocation in) {
    OwnShell shell = new OwnShell(in);
    if (line.startsWith("!")) {
      return shell.run(line.substring(1).strip());
    } else if (SlashDispatcher.matches(line)) {
      return slashes.run(line, in);
    }
    RequestReport ending = withSlashes(in.conversation().ask(line, in.channel()), in.wording());
    return shell.couldRun(line, ending) ? shell.offer(line, ending) : in.finish(ending);
  }

  /** Rewrites the hints about undo and redo, which are slash commands in the REPL. */
  private static RequestReport withSlashes(RequestReport ending, Wording wording) {
    List<String> closing =
        ending.closing().stream()
            .map(words -> wording.statement(words).replaceAll("`git-agent (undo|redo)`", "/$1"))
            .toList();
    return new RequestReport(
        ending.requestId(),
        ending.results(),
        ending.reply(),
        ending.error(),
        closing,
        ending.usage(),
        ending.suggestions());
  }

  private Repo repo() {
    return repositories.current().agent().repo();
  }

  private String prompt(boolean interactive) {
    while (!warnings.isEmpty()) {
      start.renderer().notice(warnings.remove());
    }
    Printer screen = interactive ? console.questions() : console.text();
    return StatusPrompt.of(repo(), start.dryRun(), screen);
  }

  /** Shows the prompt and the request, so that the output reads as a transcript. */
  private Optional<String> piped(String prompt, AutomaticCheckpoints checkpoints) {
    checkpoints.catchUp(repo());
    console.text().prompt(prompt);
    try {
      Optional<String> line = console.lines().next(new Cancellation());
      line.ifPresent(text -> console.text().piece(Redactor.redact(text)));
      checkpoints.catchUp(repo());
      return line;
    } finally {
      console.text().endLine();
    }
  }

  private static RequestEditor ready(FutureTask<RequestEditor> editor) {
    try {
      return editor.get();
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }
  }
}
