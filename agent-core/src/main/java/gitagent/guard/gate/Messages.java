package gitagent.guard.gate;

import gitagent.error.ErrorCode;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.secret.Secret;
import gitagent.secret.SecretScanner;
import java.util.List;

/** Looks for secrets in the messages of commits and tags, which a push publishes like any file. */
final class Messages {
  private Messages() {}

  static void ofCommits(List<Commit> commits, Findings findings) {
    commits.forEach(commit -> scan("a new commit", commit.message(), findings));
  }

  /** Takes the arguments of {@code git log}, and holds one message at a time. */
  static void ofLog(List<String> revisions, Repo repo, Findings findings) {
    repo.each(
        GitCommand.of("log", "-z", "--format=%H %B").with(revisions).with("--"),
        record ->
            scan(
                "commit " + Commit.abbreviate(record),
                record.substring(record.indexOf(' ') + 1),
                findings));
  }

  /** Passes over any ref that is not an annotated tag. */
  static void ofTags(List<String> refs, Repo repo, Findings findings) {
    for (String ref : refs) {
      if (ref.startsWith("refs/tags/")) {
        String format = "--format=%(if)%(tag)%(then)%(contents)%(end)";
        scan(
            "the tag " + ref.substring("refs/tags/".length()),
            repo.text(GitCommand.of("for-each-ref", format, ref)),
            findings);
      }
    }
  }

  private static void scan(String owner, String message, Findings findings) {
    SecretScanner scanner = new SecretScanner("");
    for (String line : message.lines().toList()) {
      for (Secret secret : scanner.scan(line)) {
        if (secret.sure()) {
          findings.add(
              ErrorCode.SECRET_DETECTED,
              "",
              line.substring(secret.start(), secret.end()),
              "The message of " + owner + " holds " + secret.kind() + ".",
              "Write the message without it. reword_commit changes that of an existing commit.");
        }
      }
    }
  }
}
