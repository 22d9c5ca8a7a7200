package gitagent.guard;

import gitagent.contract.Plan;
import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a person should know of their git settings before a yes. Their own git runs every step, so a
 * setting counts unless one of our options overrules it. Each such option has a row here, and is
 * found in the commands themselves, whichever tool made them.
 */
final class SettingWarnings {
  /**
   * A setting that an option of ours overrules.
   *
   * @param command a git command that has the option
   * @param key the setting's names, as git's manual spells them
   * @param harmless the values, besides false, that the option agrees with
   */
  private record Overruled(String command, String key, String harmless, String instead) {}

  private static final List<Overruled> OVERRULED =
      List.of(
          new Overruled(
              "fetch .*--no-prune",
              "fetch.prune|remote.*.prune",
              "",
              "A fetch forgets no branch unless you ask it to prune."),
          new Overruled(
              "fetch .*--no-recurse-submodules",
              "fetch.recurseSubmodules|submodule.recurse",
              "",
              "Submodules are not fetched."),
          new Overruled(
              "fetch .*--no-recurse-submodules --refmap= -- \\S+ \\S*\\*",
              "remote.*.fetch",
              "\\^.*|.*:refs/remotes/.*",
              "Only remote-tracking branches are set."),
          new Overruled(
              "push .*--no-follow-tags",
              "push.followTags",
              "",
              "A tag is pushed only if you name it."),
          new Overruled(
              "push .*--recurse-submodules=check",
              "push.recurseSubmodules|submodule.recurse",
              "check",
              "Submodules are checked, and not pushed."),
          new Overruled(
              "merge .*--no-squash",
              "branch.*.mergeOptions",
              "(?!.*--(squash|no-commit)).*",
              "The merge is committed as it is shown."),
          new Overruled(
              "rebase .*--merge", "rebase.backend", "merge", "The merge backend is used."),
          new Overruled(
              "revert .*--no-reference",
              "revert.reference",
              "",
              "That form needs an editor, so the usual message is written."));

  private static final Overruled AT_CONFLICTS =
      new Overruled(
          ".*--no-rerere-autoupdate",
          "rerere.autoUpdate",
          "",
          "A remembered resolution is applied, and waits for you to accept it.");

  private SettingWarnings() {}

  /** The plan with its warnings. Those about commits and conflicts need it to be rehearsed. */
  static Plan addedTo(Plan plan, Repo before) {
    List<String> warnings = new ArrayList<>();
    List<String> commands =
        plan.steps().stream().flatMap(step -> step.action().commands().stream()).toList();
    OVERRULED.forEach(row -> warnings.addAll(of(row, commands, before)));
    if (plan.effects().stream().anyMatch(effect -> !effect.conflicts().isEmpty())) {
      warnings.addAll(of(AT_CONFLICTS, commands, before));
    }
    if (plan.effects().stream().anyMatch(effect -> !effect.made().isEmpty())) {
      guessedIdentity(before).ifPresent(warnings::add);
    }
    return plan.warning(warnings);
  }

  private static List<String> of(Overruled row, List<String> commands, Repo repo) {
    Pattern command = Pattern.compile("git (-c \\S+ )*" + row.command());
    if (commands.stream().noneMatch(line -> command.matcher(line).lookingAt())
        || (row.key().contains("submodule.")
            && !Files.exists(repo.original().root().resolve(".gitmodules")))) {
      return List.of();
    }
    List<String> warnings = new ArrayList<>();
    for (String key : row.key().split("\\|", -1)) {
      for (String name : names(key, commands, repo)) {
        int last = name.lastIndexOf('.');
        String gits = name.substring(0, last) + name.substring(last).toLowerCase(Locale.ROOT);
        if (!repo.isOff(gits)
            && ConfigEntry.values(repo, gits).stream()
                .anyMatch(value -> !value.matches(row.harmless()))) {
          warnings.add("The setting " + name + " is not followed. " + row.instead());
        }
      }
    }
    return warnings;
  }

  /** A star stands for the current branch, or for a remote that a command names. */
  private static List<String> names(String key, List<String> commands, Repo repo) {
    Stream<String> owners =
        key.startsWith("branch.*")
            ? repo.branch().stream()
            : repo.remotes().stream()
                .filter(
                    remote ->
                        commands.stream()
                            .anyMatch(line -> (line + " ").contains(" " + remote + " ")));
    return key.contains("*") ? owners.map(owner -> key.replace("*", owner)).toList() : List.of(key);
  }

  /** With no name or address set, git makes them up from the login and the machine. */
  private static Optional<String> guessedIdentity(Repo repo) {
    if (repo.config("user.name").isPresent() && repo.config("user.email").isPresent()) {
      return Optional.empty();
    }
    for (String role : List.of("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT")) {
      if (!repo.attempt(GitCommand.of("-c", "user.useConfigOnly=true", "var", role)).ok()) {
        String guess = repo.attempt(GitCommand.of("var", role)).out();
        return Optional.of(
            "Git has to guess who you are, and commits as "
                + guess.substring(0, guess.lastIndexOf('>') + 1)
                + ". Tell it with `git config user.name NAME` and `git config user.email ADDRESS`.");
      }
    }
    return Optional.empty();
  }
}
