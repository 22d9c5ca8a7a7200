package gitagent.cases;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;

/** A case holds a whole copy of its repository, and every run copies that again. */
final class CaseLimits {
  private static final int FILES = 20_000;
  private static final long BYTES = 200L << 20;

  private long files;
  private long bytes;

  /** Counts the history and the tracked files, and fails before anything has been copied. */
  CaseLimits(Repo repo) {
    if (repo.config().keySet().stream()
        .anyMatch(key -> key.matches("extensions\\.partialclone|remote\\..+\\.promisor"))) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "A partial clone lacks objects that a case would have to fetch.",
          "Keep the request in a full or a shallow clone.");
    }
    for (String line : repo.text(GitCommand.of("count-objects", "-v")).lines().toList()) {
      if (line.matches("size(-pack)?: \\d+")) {
        add(0, Long.parseLong(line.substring(line.indexOf(' ') + 1)) << 10);
      } else if (line.startsWith("alternate: ")) {
        File[] packs = new File(line.substring(line.indexOf(' ') + 1), "pack").listFiles();
        add(0, Stream.ofNullable(packs).flatMap(Stream::of).mapToLong(File::length).sum());
      }
    }
    List<RepoPath> tracked = RawRecords.paths(repo, GitCommand.of("ls-files", "-z"));
    add(tracked.size(), 0);
    tracked.forEach(path -> add(0, path.in(repo.root()).toFile().length()));
  }

  void add(int moreFiles, long moreBytes) {
    files += moreFiles;
    bytes += moreBytes;
    if (files > FILES || bytes > BYTES) {
      throw new Failure(
          ErrorCode.TOO_LARGE,
          "This repository is too large for a case, which holds up to 20,000 files and 200 MB with the history.",
          "A shallow clone has less history, and ignored files do not count.");
    }
  }
}
