package gitagent.cli.state;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Channel;
import gitagent.knowledge.Inventory;
import gitagent.knowledge.View;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.review.ItemRemoval;
import gitagent.knowledge.review.Proposals;
import gitagent.knowledge.review.ReviewOverview;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.sync.StateSync;
import gitagent.llm.ToolCall;
import gitagent.replay.CaseEvidence;
import gitagent.repos.RepoList;
import gitagent.text.Json;
import gitagent.text.Words;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code git-agent state}. */
public final class StateCommand implements Command {
  private static final int LOG_LENGTH = 50;
  private static final Set<String> ALONE = Set.of("show", "propose", "log", "review", "share");
  private static final Set<String> WITH_A_WORD =
      Set.of(
          "diff", "accept", "reject", "activate", "rollback", "revert", "forget", "adopt", "sync");

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "state [COMMAND]",
        """
        See, review and roll back what the agent has learnt.
          show             The versions, the candidates and what is in force.
          propose          Make a candidate from --from DIR, with --reason TEXT.
          diff ID, log     What changed, why, the checks and the risk.
          review           Go through the candidates.
          accept [ID]      Accept a candidate; with no ID, the only one.
          reject ID        Drop a candidate.
          activate ID      Put an accepted version to use.
          rollback [ID]    Take back the last change, or go back to a version.
          revert ID        Take back one version, and keep the later ones.
          keep [NAME]      Keep the last request as a case.
          cases            List the cases; with remove NAME, delete one.
          compare ID…      Run the cases under versions or candidates.
          bisect CASE      Find the version that broke a case.
          share            Write this project's items to .git-agent/.
          adopt [PATH]     Propose the items of a clone that is gone for this one.
          sync [URL]       Exchange with your other machines, through a git remote.
          forget ITEM      Remove an item.""",
        Option.value("--from", "DIR", "propose: the folder that holds the items."),
        Option.value("--reason", "TEXT", "propose: why."),
        Option.flag("--user", "propose: for all your projects."),
        Option.flag("--no-activate", "accept: do not put it to use yet."),
        Option.flag("--purge", "forget: remove it from all history too."),
        Option.flag(
            "--all",
            "log: every version, not the last "
                + LOG_LENGTH
                + ". accept: every candidate. sync: offer what you rejected again."));
  }

  @Override
  public boolean fits(List<String> words) {
    // These two also name git work, so a stray word must not turn them into a request for that.
    return words.size() <= 1
        || List.of("sync", "revert").contains(words.get(0))
        || CaseCommands.takes(words)
        || (words.size() == 2
            && (WITH_A_WORD.contains(words.get(0)) || ALONE.contains(words.get(0))));
  }

  @Override
  public int run(Invocation in) {
    if (CaseCommands.takes(in.words())) {
      return new CaseCommands(in).run();
    }
    String command = in.words().isEmpty() ? "show" : in.words().get(0);
    String word = in.words().size() > 1 ? in.words().get(1) : null;
    if (word != null && ALONE.contains(command)) {
      throw usage("state " + command + " does not take " + word + ".");
    }
    if (in.words().size() > 2 && WITH_A_WORD.contains(command)) {
      throw usage("state " + command + " does not take " + in.words().get(2) + ".");
    }
    ReviewCommands commands = ReviewCommands.of(in);
    return switch (command) {
      case "show" -> show(in, commands.review().overview());
      case "propose" -> propose(in, commands);
      case "diff" -> diff(in, commands.candidate(word));
      case "log" ->
          log(in, commands.review().log(in.has("--all") ? Integer.MAX_VALUE : LOG_LENGTH));
      case "review" -> commands.all();
      case "accept" -> commands.accept(word);
      case "reject" -> commands.reject(required(word, "an ID"));
      case "activate" -> commands.activate(required(word, "an ID"));
      case "rollback" -> commands.rollback(word);
      case "revert" -> commands.revert(required(word, "an ID"));
      case "adopt" -> offer(in, commands, proposals(in).adoption(orphan(in, word)));
      case "share" -> share(in);
      case "sync" -> new SyncCommand(in).run(word);
      case "forget" -> forget(in, commands, required(word, "an ITEM"));
      default -> throw usage("state has no command called " + command + ".");
    };
  }

  private static int show(Invocation in, ReviewOverview overview) {
    Inventory inventory = Inventory.of(in.agent().repo(), overview.active());
    if (in.json()) {
      in.out().json(Json.fields(overview).set("in_force", Json.of(inventory)));
      return 0;
    }
    Printer screen = in.text();
    screen.line("active " + brief(overview.active()) + ", main " + brief(overview.main()));
    screen.block(inventory.text());
    if (!overview.candidates().isEmpty()) {
      screen.line("Waiting for `git-agent state review`:");
      overview.candidates().forEach(candidate -> StateChangePrinter.waiting(candidate, screen));
    }
    List<String> gone = roots(orphans(in));
    if (!gone.isEmpty() && View.of(in.agent().repo(), overview.main()).project() == null) {
      screen.line(
          TextStyle.DIM,
          "Clones that are gone left items, which `git-agent state adopt PATH` offers here: "
              + Words.list(gone, 5));
    }
    if (overview.teamProblem() != null) {
      in.err().labelled(TextStyle.YELLOW, "warning: ", overview.teamProblem());
    }
    return 0;
  }

  private static int propose(Invocation in, ReviewCommands commands) {
    String from = required(in.value("--from").orElse(null), "--from DIR");
    String reason = required(in.value("--reason").orElse(null), "--reason TEXT");
    Map<String, String> files = ItemFolder.read(in.environment().directory().resolve(from));
    var proposal =
        new Proposals.Proposal(
            files,
            Set.of(),
            in.has("--user"),
            reason,
            "said by the user: state propose --from " + from,
            "high");
    return offer(in, commands, proposal);
  }

  /**
   * Finds the deleted clone that was at this path. With no path, it is the one that was in this
   * folder, or else the only one.
   */
  private static Project orphan(Invocation in, @Nullable String path) {
    Path wanted =
        path == null ? in.agent().repo().root() : new RepoList(in.environment()).path(path);
    List<Project> all = orphans(in);
    Optional<Project> found =
        all.stream()
            .filter(old -> old.wasAt(wanted))
            .max(Comparator.comparingLong(old -> old.local("root").toFile().lastModified()));
    return found
        .or(() -> all.stream().filter(old -> path == null && all.size() == 1).findAny())
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "No clone that is gone left items at " + wanted + ".",
                    all.isEmpty()
                        ? "Items of a clone that is still there travel by `git-agent state share`."
                        : "Name one of " + Words.list(roots(all), 10) + "."));
  }

  private static List<Project> orphans(Invocation in) {
    Project.follow(in.agent().repo());
    return View.orphans(StateHome.of(in.environment()));
  }

  private static List<String> roots(List<Project> projects) {
    return projects.stream()
        .flatMap(project -> project.root().stream())
        .map(Path::toString)
        .distinct()
        .toList();
  }

  private static Proposals proposals(Invocation in) {
    return new Proposals(in.agent().state());
  }

  private static int offer(Invocation in, ReviewCommands commands, Proposals.Proposal proposal) {
    Proposals proposals = proposals(in);
    if (in.dryRun()) {
      return commands.dryRun("make a candidate of " + proposals.check(proposal).id() + " risk");
    }
    StateChange candidate = proposals.propose(proposal);
    StateChangePrinter.summary(candidate, in.text());
    return commands.done(
        candidate, "It is not in use until `git-agent state accept " + candidate.shortId() + "`.");
  }

  private static int diff(Invocation in, StateChange change) {
    if (in.json()) {
      in.out().json(CaseEvidence.beside(in.agent(), change));
    } else {
      StateChangePrinter.inFull(change, in.text());
      CasePrinter.evidence(in.agent(), change, in.text());
    }
    return 0;
  }

  private static int log(Invocation in, List<StateChange> versions) {
    if (in.json()) {
      in.out().json(Json.of(versions));
    } else if (versions.isEmpty()) {
      in.text().line("No change has been accepted yet.");
    } else {
      versions.forEach(version -> StateChangePrinter.summary(version, in.text()));
    }
    return 0;
  }

  /** Typing the command counts as the yes, because it loses nothing and undo takes it back. */
  private static int share(Invocation in) {
    Channel asked = in.channel();
    Channel channel =
        new Channel(asked.consent().withLocalWrites(), asked.events(), asked.cancellation());
    return in.finish(
        in.conversation().command(List.of(ToolCall.of("share_state")), "state share", "", channel));
  }

  private static int forget(Invocation in, ReviewCommands commands, String typed) {
    boolean purge = in.has("--purge");
    ItemRemoval removal = new ItemRemoval(in.agent().state());
    ItemRemoval.Target target = removal.find(typed, purge);
    String label = target.item().label();
    if (in.dryRun()) {
      return commands.dryRun((purge ? "purge " : "forget ") + label);
    }
    commands.consent().requireRemoval(target, purge, in.environment().terminal());
    Optional<String> active = removal.forget(target.item(), purge);
    in.text()
        .line(
            purge
                ? "Purged "
                    + label
                    + " from every version. Copies in .git-agent/, cases, the journal or the REPL's history are not part of the state, and stay."
                : "Forgot " + label + ". `git-agent state rollback` brings it back.");
    List<String> copies = purge ? StateSync.copiesElsewhere(in.environment()) : List.of();
    copies.forEach(in.text()::line);
    if (in.json()) {
      in.out()
          .json(
              Json.object(
                  "ok",
                  true,
                  "item",
                  label,
                  "purged",
                  purge,
                  "active",
                  active,
                  "warnings",
                  copies));
    }
    return 0;
  }

  private static String brief(@Nullable String id) {
    return id == null ? "(none)" : id.substring(0, 12);
  }

  private static String required(@Nullable String value, String what) {
    if (value == null || value.isBlank()) {
      throw usage("This command needs " + what + ".");
    }
    return value;
  }

  private static Failure usage(String cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS, cause, "`git-agent state --help` lists the commands.");
  }
}
