package gitagent.contract;

import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a preview, and the change that it stands for. A tool gives the words and the action.
 * The rehearsal adds the effect, the losses and the details that follow from them.
 */
public final class Step {
  /** How far a step's effects go. */
  public enum Reach {
    LOCAL,
    /** A linked worktree's or a submodule's directory. Undo takes it back, but it always asks. */
    CHECKOUT,
    REMOTE,
    /** A script, or anything else on this machine that a snapshot does not hold. */
    OUTSIDE;

    public boolean isUndoable() {
      return this == LOCAL || this == CHECKOUT;
    }
  }

  private final String words;
  private final Action action;
  private Risk rating = Risk.WRITE;
  private Reach reach = Reach.LOCAL;
  private Trial trial = Trial.WHOLE;
  private List<Loss> losses = List.of();
  private List<String> shown = List.of();
  private List<RemoteUpdate> pushes = List.of();
  private List<String> messages = List.of();
  private Set<String> kept = Set.of();
  private List<RepoPath> carried = List.of();
  private String detail = "";
  private String graph = "";
  private List<String> ownLines = List.of();
  private @Nullable Effect effect;

  private Step(String words, Action action) {
    this.words = words;
    this.action = action;
  }

  /** A local write, which is rehearsed whole. */
  public static Step of(String words, Action action) {
    return new Step(words, action);
  }

  public static Step git(String words, GitCommand... commands) {
    return of(words, Action.git(commands));
  }

  public String words() {
    return words;
  }

  public Action action() {
    return action;
  }

  /** Any loss makes a step destructive. */
  public Risk risk() {
    return losses.isEmpty() ? rating : Risk.DESTRUCTIVE;
  }

  public Reach reach() {
    return reach;
  }

  /** Whether it does something on this machine that a copy of the repository would not contain. */
  public boolean leavesRepository() {
    return reach == Reach.CHECKOUT || reach == Reach.OUTSIDE;
  }

  public Trial trial() {
    return trial;
  }

  public List<Loss> losses() {
    return losses;
  }

  /**
   * Keys for what the yes rests on besides the effect, such as the commits that a push publishes.
   */
  public List<String> shown() {
    return shown;
  }

  public List<RemoteUpdate> pushes() {
    return pushes;
  }

  /** The commit messages that the caller or a model supplied, which the checks judge. */
  public List<String> messages() {
    return messages;
  }

  /** The files with uncommitted edits that it is to leave edited, as they are. */
  public List<RepoPath> carried() {
    return carried;
  }

  /** Files, commits, a message, a diff or a script, shown below the words. */
  public String detail() {
    return detail;
  }

  /** The detail without its graph in text, for a front end that draws one of its own. */
  public String detailWithoutGraph() {
    return detail.replace(graph, "").stripTrailing();
  }

  /** The lines of the detail that are our words, which a front end may translate. */
  public List<String> ownLines() {
    return ownLines;
  }

  /** Null until it has been rehearsed, and for a step that is only described. */
  public @Nullable Effect effect() {
    return effect;
  }

  /** The paths that a snapshot must hold before it runs. */
  public Collection<RepoPath> touched() {
    return effect == null ? trial.paths() : effect.touched();
  }

  /** Sets the risk that the step has even if it loses nothing. */
  public Step rated(Risk other) {
    return with(step -> step.rating = other);
  }

  /** A step that leaves the repository is not rehearsed, unless it is then given a stand-in. */
  public Step reaching(Reach other) {
    return with(step -> step.reach = other).tried(Trial.IMPOSSIBLE);
  }

  public Step tried(Trial other) {
    return with(step -> step.trial = other);
  }

  public Step losing(List<Loss> more) {
    List<Loss> real = more.stream().filter(loss -> !kept.contains(loss.source())).toList();
    return with(step -> step.losses = joined(losses, real));
  }

  /**
   * Names the {@link Loss#source sources} whose content the tool has proved to live on, in a form
   * that the rehearsal cannot follow: divided by line, or squashed into another commit. They are
   * still saved.
   */
  public Step keeping(Collection<String> sources) {
    return with(step -> step.kept = Set.copyOf(sources));
  }

  public Step showing(List<String> keys) {
    return with(step -> step.shown = joined(shown, keys));
  }

  public Step pushing(List<RemoteUpdate> updates) {
    return with(step -> step.pushes = updates);
  }

  /** Notes a commit message; null where the step keeps one or git writes it. */
  public Step saying(@Nullable String message) {
    return with(step -> step.messages = joined(messages, Stream.ofNullable(message).toList()));
  }

  public Step carrying(Collection<RepoPath> edited) {
    return with(step -> step.carried = List.copyOf(edited));
  }

  public Step detailed(String text) {
    return with(step -> step.detail = text);
  }

  /** As {@link #detailed}, for a text that is all our words and holds no diff or message. */
  public Step explained(String text) {
    return detailed(text).owning(text);
  }

  /** Says that these lines of the detail are our words. */
  public Step owning(String lines) {
    return with(step -> step.ownLines = joined(ownLines, lines.lines().toList()));
  }

  /** Says that this part of the detail is a graph. */
  public Step graphing(String text) {
    return with(step -> step.graph = text);
  }

  public Step having(Effect rehearsed) {
    return with(step -> step.effect = rehearsed);
  }

  /** The same step with more words, and with an action that wraps its own. */
  public Step wrapped(String moreWords, Action outer) {
    return copy(words + moreWords, outer);
  }

  /** The same step, which a preview shows as these everyday commands. */
  public Step like(GitCommand... everyday) {
    return wrapped("", new Action.Like(List.of(everyday), action));
  }

  private Step with(Consumer<Step> change) {
    Step copy = copy(words, action);
    change.accept(copy);
    return copy;
  }

  private Step copy(String otherWords, Action otherAction) {
    Step copy = new Step(otherWords, otherAction);
    copy.rating = rating;
    copy.reach = reach;
    copy.trial = trial;
    copy.losses = losses;
    copy.shown = shown;
    copy.pushes = pushes;
    copy.messages = messages;
    copy.kept = kept;
    copy.carried = carried;
    copy.detail = detail;
    copy.graph = graph;
    copy.ownLines = ownLines;
    copy.effect = effect;
    return copy;
  }

  private static <T> List<T> joined(List<T> one, List<T> other) {
    return Stream.concat(one.stream(), other.stream()).toList();
  }
}
