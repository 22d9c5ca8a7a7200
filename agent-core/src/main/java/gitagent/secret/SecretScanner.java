package gitagent.secret;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the secrets in one file or text, a line at a time and in linear time. */
public final class SecretScanner {
  private final PrivateKeys keys = new PrivateKeys();
  private final boolean code;
  private final boolean examples;

  /** For the file at this path, which is empty if the text is not a file's. */
  public SecretScanner(String path) {
    code = SourceFile.isCode(path);
    examples = SourceFile.holdsExamples(path);
  }

  /** What a line must hold for one of the rules to be sure of it, besides an unlisted token. */
  static List<Sieve.Clue> clues() {
    List<Sieve.Clue> clues = new ArrayList<>(Tokens.clues());
    for (String word : Assignments.clues()) {
      clues.add(new Sieve.Clue(word, 0));
    }
    for (String word : NamedKeys.clues()) {
      clues.add(new Sieve.Clue(word, 0));
    }
    clues.add(new Sieve.Clue("://", 0));
    clues.add(new Sieve.Clue(PrivateKeys.BEGIN, 0));
    return clues;
  }

  /**
   * Whether the next line may be passed over, by one who wants only the secrets that are {@link
   * Secret#sure}. This is many times faster than a scan.
   */
  public boolean canSkip(byte[] bytes, int from, int until) {
    return !keys.isOpen() && !Sieve.holds(bytes, from, until);
  }

  /** The secrets of the next line. They may overlap. */
  public List<Secret> scan(String line) {
    List<Secret> found = new ArrayList<>(0);
    keys.scan(line, found);
    int name = 0;
    int judged = 0;
    for (int at = 0; at < line.length(); ) {
      char c = line.charAt(at);
      Secret secret = null;
      int next = at + 1;
      if (Chars.isAlphanumeric(c)) {
        next = Chars.skip(line, at, "");
        secret = Tokens.at(line, at, next);
        if (secret == null && at >= judged) {
          secret =
              unlessMadeUp(
                  Chars.at(line, next) == ':' && line.startsWith("://", next)
                      ? inUrl(line, next + 3)
                      : Assignments.after(line, name, next, code),
                  line);
        }
      } else if (c != '_' && c != '-') {
        // In a JSON string, the letter of \n is no part of the word after it.
        next += c == '\\' && "nrt".indexOf(Chars.at(line, next)) >= 0 ? 1 : 0;
        name = next;
        // Some tokens have no prefix, but a mark in the middle.
        secret = c == ':' || c == '~' ? Tokens.at(line, at, next) : null;
      }
      if (secret == null && c != ' ' && NamedKeys.mayFollow(Chars.at(line, at - 1))) {
        secret = NamedKeys.at(line, at, Chars.isAlphanumeric(c) ? next : at, code, examples);
      }
      if (secret != null) {
        found.add(secret);
        judged = secret.end();
        // What is doubtful as a whole may still hold a token.
        next = secret.sure() ? Math.max(next, secret.end()) : next;
      }
      at = next;
    }
    return found;
  }

  /** Among examples most passwords were made up by hand, so there only a random one is sure. */
  private @Nullable Secret unlessMadeUp(@Nullable Secret secret, String line) {
    if (secret == null || !examples) {
      return secret;
    }
    String value = line.substring(secret.start(), secret.end());
    // Escapes in a URL, and the salt and digest in a password's hash, only look random.
    boolean drawn =
        !value.matches("\\w*(\\$[^$]+){3,5}")
            && Randomness.isDrawn(value.replaceAll("%\\p{XDigit}{2}", ""));
    return drawn ? secret : new Secret(secret.kind(), secret.start(), secret.end(), false);
  }

  /** The password of "user:password@host", or a token in the user's place. */
  private static @Nullable Secret inUrl(String line, int start) {
    int colon = -1;
    int host = -1;
    for (int at = start; at < line.length() && "/ \t\"'`\\<>".indexOf(line.charAt(at)) < 0; at++) {
      colon = colon < 0 && line.charAt(at) == ':' ? at : colon;
      host = line.charAt(at) == '@' ? at : host;
    }
    if (host < 0) {
      return null;
    }
    if (colon < 0 || colon > host) {
      String user = line.substring(start, host);
      boolean token = user.length() >= 32 && Chars.isMixed(user) && !Assignments.isReference(user);
      return token
          ? new Secret(
              "a token in a URL",
              start,
              host,
              Tokens.at(line, start, Chars.skip(line, start, "")) != null)
          : null;
    }
    String password = line.substring(colon + 1, host);
    if (Assignments.isReference(password)
        && !(password.startsWith("%") && password.length() > 5 && !password.contains("("))) {
      return null;
    }
    String server = line.substring(host + 1, Chars.skip(line, host + 1, ".-_"));
    boolean standIn =
        password.length() < 4 || isDefault(password, server) || Assignments.isStandIn(password);
    return new Secret("a password in a URL", colon + 1, host, !standIn);
  }

  /** A short word such as "guest", for a server that has no public address. */
  private static boolean isDefault(String password, String server) {
    return password.matches("[a-z]{1,8}") && server.matches("[^.]*|(127|10|192\\.168)(\\.\\d+)+");
  }
}
