package gitagent.tool;

import gitagent.git.GitCommand;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a preview, and the change that it stands for.
 *
 * @param shown keys of whatever else the yes rests on, such as the commits that a push publishes
 * @param detail a file list, a message, a diff or a script, shown below the words
 */
public record Step(
    String words,
    Action action,
    Risk risk,
    Reach reach,
    Scope scope,
    List<Loss> losses,
    Set<String> shown,
    List<Intent> intents,
    String detail) {

  /** How far a step's effects go. Undo takes back only what is local. */
  public enum Reach {
    LOCAL,
    REMOTE,
    /** A script, or anything else on this machine that a snapshot does not hold. */
    OUTSIDE
  }

  /** A local write that loses nothing. */
  public static Step of(String words, Action action) {
    return new Step(
        words, action, Risk.WRITE, Reach.LOCAL, Scope.NONE, List.of(), Set.of(), List.of(), "");
  }

  public static Step git(String words, GitCommand... commands) {
    return of(words, Action.git(commands));
  }

  /** What the step did in its rehearsal; null if it is not rehearsed. */
  public @Nullable Effect effect() {
    return null;
  }

  /** Sets the risk. A step with losses stays destructive. */
  public Step rated(Risk other) {
    Risk rated = losses.isEmpty() ? other : Risk.DESTRUCTIVE;
    return new Step(words, action, rated, reach, scope, losses, shown, intents, detail);
  }

  public Step reaching(Reach other) {
    return new Step(words, action, risk, other, scope, losses, shown, intents, detail);
  }

  public Step touching(Scope more) {
    return new Step(words, action, risk, reach, scope.plus(more), losses, shown, intents, detail);
  }

  /** Adds losses; any at all make the step destructive. */
  public Step losing(List<Loss> more) {
    List<Loss> all = Stream.concat(losses.stream(), more.stream()).toList();
    return new Step(words, action, risk, reach, scope, all, shown, intents, detail).rated(risk);
  }

  public Step showing(Collection<String> keys) {
    Set<String> all = Stream.concat(shown.stream(), keys.stream()).collect(Collectors.toSet());
    return new Step(words, action, risk, reach, scope, losses, all, intents, detail);
  }

  public Step meaning(Intent intent) {
    List<Intent> all = Stream.concat(intents.stream(), Stream.of(intent)).toList();
    return new Step(words, action, risk, reach, scope, losses, shown, all, detail);
  }

  public Step detailed(String text) {
    return new Step(words, action, risk, reach, scope, losses, shown, intents, text);
  }
}
