package gitagent.interpret;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.ShellWord;
import gitagent.text.Words;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A request that is a git command line, as opposed to a sentence that starts with "git". */
public record TypedGitLine(List<ShellWord> words) {
  private static final Pattern CONTRACTION =
      Pattern.compile("(?is)\\p{L}+['’](t|s|m|re|ve|d|ll)\\b.*");
  private static final Pattern PUNCTUATED = Pattern.compile(".*[,?]|.*[，。？！；：].*");

  /** Words that sentences are made of, and that nobody gives to git unless they name something. */
  private static final Set<String> PROSE =
      Set.of(
          """
          a an the this that these those my our your me i we you it its them everything all is are \
          was were be been has have had do does did can cannot could will would should and or but \
          then so because if not to of in on into onto from for with without as at by about since \
          what why how where when which who please pls thanks again just only keeps says shows \
          failed fails broke"""
              .split(" "));

  /** The line that this text is, if it is one. */
  public static Optional<TypedGitLine> of(String text, Repo repo) {
    if (!text.strip().matches("(?s)git\\s.*")) {
      return Optional.empty();
    }
    TypedGitLine line = new TypedGitLine(ShellWord.split(text.strip()));
    return Optional.of(line)
        .filter(it -> it.words.size() > 1 && !it.isProse(repo) && it.namesCommand(repo));
  }

  /** A text that reads back as these words, which the person's shell has split already. */
  public static String join(List<String> args) {
    List<String> typed = new ArrayList<>();
    String previous = "";
    for (String arg : args) {
      boolean isValue = previous.startsWith("-");
      boolean standsBare =
          arg.matches("[^\\s'\"\\\\$`#~&|;<>][^\\s'\"\\\\$`&|;<>]*|&&")
              || (!isValue && !arg.contains(" ") && CONTRACTION.matcher(arg).matches());
      typed.add(standsBare ? arg : "'" + arg.replace("'", "'\\''") + "'");
      previous = arg;
    }
    return String.join(" ", typed);
  }

  /** The commands that {@code &&} or a line break separates, each with its first word. */
  List<List<ShellWord>> commands() {
    List<List<ShellWord>> commands = new ArrayList<>(List.of(new ArrayList<>()));
    for (ShellWord word : words) {
      if (word.kind() == ShellWord.Kind.AND) {
        commands.add(new ArrayList<>());
      } else {
        commands.get(commands.size() - 1).add(word);
      }
    }
    return commands.stream().filter(command -> !command.isEmpty()).toList();
  }

  /** Whether every quote is closed. */
  public boolean isComplete() {
    return !has(ShellWord.Kind.UNCLOSED);
  }

  boolean has(ShellWord.Kind kind) {
    return words.stream().anyMatch(word -> word.kind() == kind);
  }

  private boolean namesCommand(Repo repo) {
    String name = words.get(1).text();
    return name.matches("[\\w-]+")
        && (words.stream().anyMatch(ShellWord::isOption)
            || repo.attempt(GitCommand.of("--list-cmds=main,others,alias"))
                .out()
                .lines()
                .anyMatch(name::equals));
  }

  private boolean isProse(Repo repo) {
    // These take any word as a pattern or a value, so one such word shows nothing.
    int excused = words.get(1).text().matches("grep|config") ? 1 : 0;
    for (int at = 1; at < words.size() && !words.get(at).typed().equals("--"); at++) {
      ShellWord word = words.get(at);
      if (CONTRACTION.matcher(word.typed()).matches() || word.typed().matches("(?s)[“‘「].*")) {
        return true;
      }
      boolean wordy =
          PROSE.contains(word.text().toLowerCase(Locale.ROOT))
              || PUNCTUATED.matcher(word.text()).matches()
              || Words.isChinese(word.text());
      if (wordy
          && word.kind() == ShellWord.Kind.BARE
          && !word.isOption()
          && !mayBeValue(at)
          && !exists(word.text(), repo)
          && excused-- == 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether it follows an option, and no sentence goes on after it. */
  private boolean mayBeValue(int at) {
    return words.get(at - 1).isOption()
        && (at + 1 == words.size()
            || words.get(at + 1).isOption()
            || words.get(at + 1).kind() != ShellWord.Kind.BARE);
  }

  private static boolean exists(String name, Repo repo) {
    return repo.resolve(name).isPresent()
        || repo.refs().keySet().stream().anyMatch(ref -> ref.endsWith("/" + name))
        || new File(repo.environment().directory().toFile(), name).exists()
        || repo.status().changes().stream().anyMatch(change -> change.name().equals(name));
  }
}
