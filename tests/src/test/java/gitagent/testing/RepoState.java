package gitagent.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Describes a repository with plain git and the file system, apart from the code under test. */
final class RepoState {
  private static final String GIT_PART =
      """
      git symbolic-ref -q HEAD || git rev-parse HEAD
      git for-each-ref refs/heads refs/tags
      git stash list --format='%H %gs'
      git config --local --get-regexp '^branch\\.' | sort
      git ls-files --stage -v
      dir=$(git rev-parse --git-dir)
      for name in CHERRY_PICK_HEAD REVERT_HEAD; do
        if git rev-parse -q --verify "$name" >/dev/null; then echo "$name"; fi
      done
      for name in MERGE_HEAD rebase-merge rebase-apply sequencer; do
        if [ -e "$dir/$name" ]; then echo "$name"; fi
      done
      GIT_OPTIONAL_LOCKS=0 git status --porcelain -uno
      """;

  private RepoState() {}

  static String of(Sandbox box) {
    try (Stream<Path> files = Files.walk(box.root)) {
      StringBuilder state = new StringBuilder(box.sh(GIT_PART));
      for (Path file :
          files.filter(f -> !f.startsWith(box.root.resolve(".git"))).sorted().toList()) {
        state.append('\n').append(box.root.relativize(file)).append(' ').append(describe(file));
      }
      return state.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String describe(Path file) throws IOException, NoSuchAlgorithmException {
    if (Files.isSymbolicLink(file)) {
      return "-> " + Files.readSymbolicLink(file);
    }
    if (Files.isDirectory(file)) {
      return "directory";
    }
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
        + " "
        + HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(file)));
  }
}
