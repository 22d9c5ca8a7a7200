package gitagent.guard.gate;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.patch.FileChange;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the files that are over the limit as git would store them, so an LFS pointer passes. */
final class LargeFiles {
  static final long LIMIT = 5L * 1024 * 1024;

  private LargeFiles() {}

  /** The size of each file that is over the limit. */
  static Map<FileChange, Long> among(List<FileChange> files, Repo repo) {
    Map<FileChange, Long> large = new LinkedHashMap<>();
    if (files.isEmpty()) {
      return large;
    }
    String ids = files.stream().map(file -> file.blob() + "\n").collect(Collectors.joining());
    GitCommand sizes =
        GitCommand.of("cat-file", "--batch-check=%(objectsize)")
            .variable("GIT_NO_LAZY_FETCH", "1")
            .input(ids);
    Iterator<String> answers = repo.text(sizes).lines().iterator();
    for (FileChange file : files) {
      String answer = answers.next();
      // A partial clone may lack a file that its remote has already.
      long size = answer.endsWith(" missing") ? 0 : Long.parseLong(answer);
      if (size > LIMIT) {
        large.put(file, size);
      }
    }
    return large;
  }
}
