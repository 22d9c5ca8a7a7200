package gitagent.tools.rewrite;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.Collection;
import java.util.List;

/**
 * Keeps commits signed. Git signs a copy only if it is told to, and some people tell it commit by
 * commit.
 *
 * @param options what to add to a command that makes commits
 */
public record Signing(List<String> options, List<String> warnings) {
  public static Signing of(Repo repo, Collection<Commit> replaced) {
    if (replaced.isEmpty() || repo.isOn("commit.gpgsign")) {
      return new Signing(List.of(), List.of());
    }
    GitCommand headers =
        GitCommand.of("rev-list", "--header", "--no-walk", "--stdin")
            .revisions(replaced.stream().map(Commit::hash).toList(), List.of());
    // The lines of a message are indented here, so none can pass for a header.
    long signed =
        repo.records(headers).stream().filter(commit -> commit.contains("\ngpgsig")).count();
    if (signed > 0 && repo.config("user.signingkey").isPresent()) {
      return new Signing(List.of("--gpg-sign"), List.of());
    }
    return new Signing(
        List.of(),
        signed == 0
            ? List.of()
            : List.of(
                "The rewrite drops the signature of "
                    + Words.count(signed, "commit")
                    + ". Set user.signingKey or commit.gpgSign to have the new ones signed."));
  }
}
