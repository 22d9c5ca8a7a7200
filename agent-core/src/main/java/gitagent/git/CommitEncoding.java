package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.host.Exit;
import gitagent.host.FileNames;
import gitagent.host.Program;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Git labels a commit with i18n.commitEncoding and converts nothing, so our UTF-8 text would be
 * read back as other letters. A message is therefore handed over in that encoding.
 */
final class CommitEncoding {
  private static final Set<String> MAKING = Set.of("commit", "merge");
  private static final String LONG_OPTION = "--message=";

  private CommitEncoding() {}

  /** Runs a command, in a form whose text git will label rightly. */
  static Exit<String> run(GitCommand command, Repo repo, Function<GitCommand, Exit<String>> git) {
    List<String> args = command.args();
    if (!MAKING.contains(args.get(0))) {
      return git.apply(command);
    }
    List<String> paragraphs = new ArrayList<>();
    List<String> options = new ArrayList<>();
    int end = args.contains("--") ? args.indexOf("--") : args.size();
    for (Iterator<String> next = args.subList(0, end).iterator(); next.hasNext(); ) {
      String arg = next.next();
      if (arg.equals("-m") && next.hasNext()) {
        paragraphs.add(next.next());
      } else if (arg.startsWith(LONG_OPTION)) {
        paragraphs.add(arg.substring(LONG_OPTION.length()));
      } else if (arg.equals("--file=-")) {
        paragraphs.add(textOf(Objects.requireNonNull(command.feed())));
      } else {
        options.add(arg);
      }
    }
    String message = String.join("\n\n", paragraphs);
    boolean ownFile = options.stream().noneMatch(option -> option.startsWith("--fixup"));
    boolean restIsAscii =
        FileNames.isAscii(options + command.variables().getOrDefault("GIT_AUTHOR_NAME", ""))
            && !(paragraphs.isEmpty() && waitsInUtf8(repo));
    String name =
        FileNames.isAscii(message) && restIsAscii
            ? "UTF-8"
            : repo.config("i18n.commitencoding").orElse("UTF-8");
    if (name.matches("(?i)utf-?8")) {
      return git.apply(command);
    } else if (!restIsAscii || !ownFile || !canHold(name, message)) {
      // Only a file can carry other bytes to git, so this one commit is truthfully labelled UTF-8.
      return git.apply(
          withArgs(command, GitCommand.of("-c", "i18n.commitEncoding=UTF-8").with(args)));
    }
    try (Scratch scratch = Scratch.inside(repo.layout())) {
      options.add(
          1,
          "--file=" + Files.writeString(scratch.file("message"), message, Charset.forName(name)));
      return git.apply(
          withArgs(command, GitCommand.of(options).with(args.subList(end, args.size()))));
    } catch (IOException e) {
      throw Failure.io("write the commit message", e);
    }
  }

  private static GitCommand withArgs(GitCommand command, GitCommand words) {
    return new GitCommand(words.args(), command.feed(), command.variables());
  }

  /** Whether a merge that stopped has left its message in UTF-8, for the commit that ends it. */
  private static boolean waitsInUtf8(Repo repo) {
    try {
      return !FileNames.isAscii(Files.readString(repo.layout().gitDir().resolve("MERGE_MSG")));
    } catch (IOException absentOrNotUtf8) {
      return false;
    }
  }

  private static boolean canHold(String encoding, String text) {
    try {
      return Charset.forName(encoding).newEncoder().canEncode(text);
    } catch (IllegalArgumentException unknownToJava) {
      return false;
    }
  }

  private static String textOf(Program.Feed feed) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      feed.write(bytes);
    } catch (IOException e) {
      throw Failure.io("write the commit message", e);
    }
    return bytes.toString(UTF_8);
  }
}
