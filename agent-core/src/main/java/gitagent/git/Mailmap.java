package gitagent.git;

import java.util.List;

/**
 * The names by which {@code git log} shows authors. A rewrite must keep those that commits hold.
 */
public final class Mailmap {
  private Mailmap() {}

  public static List<Commit> applied(Repo repo, List<Commit> commits) {
    List<String> held = commits.stream().map(Mailmap::contact).distinct().toList();
    List<String> shown =
        repo.attempt(
                GitCommand.of("check-mailmap", "--stdin").input(String.join("\n", held) + "\n"))
            .out()
            .lines()
            .toList();
    if (shown.equals(held) || shown.size() != held.size() || repo.isOff("log.mailmap")) {
      return commits;
    }
    return commits.stream()
        .map(commit -> by(commit, shown.get(held.indexOf(contact(commit)))))
        .toList();
  }

  private static String contact(Commit commit) {
    return (commit.author() + " <" + commit.email() + ">").strip();
  }

  private static Commit by(Commit commit, String contact) {
    int address = contact.lastIndexOf('<');
    return new Commit(
        commit.hash(),
        commit.parents(),
        contact.substring(0, address).strip(),
        contact.substring(address + 1, contact.length() - 1),
        commit.date(),
        commit.subject(),
        commit.body());
  }
}
