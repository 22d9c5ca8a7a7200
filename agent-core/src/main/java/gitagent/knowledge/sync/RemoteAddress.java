package gitagent.knowledge.sync;

import gitagent.secret.Redactor;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a git remote, as a person or a config gives it. */
public record RemoteAddress(String text) {
  private static final Pattern URL =
      Pattern.compile("(?s)[a-zA-Z][\\w+.-]*://(?:[^/]*@)?([^/]*?)(?::\\d*)?(/.*)?");
  private static final Pattern SCP = Pattern.compile("(?s)(?:[^/:@]+@)?([^/:\\\\]{2,}):(.*)");

  /** The same address from any folder: a relative path is taken from this one. */
  public RemoteAddress from(Path directory) {
    return SCP.matcher(text).matches() || text.startsWith("~")
        ? this
        : new RemoteAddress(directory.resolve(text).normalize().toString());
  }

  /**
   * What all ways to write it have in common: no protocol, user, port, final .git or letter case.
   */
  String essence() {
    Matcher url = URL.matcher(text);
    Matcher parts = url.matches() ? url : SCP.matcher(text);
    String place =
        parts.matches() ? parts.group(1) + "/" + Objects.toString(parts.group(2), "") : text;
    return place.toLowerCase(Locale.ROOT).replaceAll("/+", "/").replaceFirst("/?(\\.git)?/?$", "");
  }

  /** Without a password or token. */
  public String shown() {
    return text.replaceFirst("^(\\w+://)(?:[^/]*:[^/]*|(?<=https://|http://)[^/]*)@", "$1");
  }

  /** Git's words without the password, even where git has split the address in the wrong place. */
  String hiddenIn(String words) {
    String hidden = words;
    if (!shown().equals(text)) {
      String user = text.replaceFirst("(?s)^\\w+://(?:[^/:]*:)?([^/]*)@.*", "$1");
      for (String part : user.split("@", -1)) {
        hidden = part.isEmpty() ? hidden : hidden.replace(part + "@", "");
      }
    }
    return Redactor.redact(hidden);
  }
}
