package gitagent.git;

import java.util.List;

/** A commit's header and message. The date is the author's, in ISO 8601. */
public record Commit(
    String hash,
    List<String> parents,
    String author,
    String email,
    String date,
    String subject,
    String body) {

  static final String FORMAT = "--format=%H%n%P%n%an%n%ae%n%aI%n%s%n%b";

  public static String abbreviate(String hash) {
    return hash.substring(0, Math.min(7, hash.length()));
  }

  /** The short hash and the subject. */
  public String oneLine() {
    return abbreviate(hash) + " " + subject;
  }

  public String message() {
    return (subject + "\n\n" + body).strip();
  }

  /** The message as it was written. Git joins the lines of a subject that has several. */
  public String writtenMessage(Repo repo) {
    return repo.text(GitCommand.of("log", "-1", "--format=%B", hash, "--")).stripTrailing();
  }

  static Commit parse(String record) {
    String[] f = record.split("\n", 7);
    List<String> parents = f[1].isEmpty() ? List.of() : List.of(f[1].split(" "));
    return new Commit(f[0], parents, f[2], f[3], f[4], f[5], f[6].strip());
  }
}
