package gitagent.cases;

import gitagent.git.ConfigEntry;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.rehearsal.ShadowConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The git settings that a case takes along. None of them names a program. */
public final class CaseConfig {
  private static final Pattern TAKEN =
      Pattern.compile(
          """
          (user|author|committer|branch|pull|rebase|status|i18n|rerere)\\..+
          | push\\.(?!gpgsign|pushoption).+
          | remote\\.(pushdefault|.+\\.(url|pushurl|fetch|push|mirror|prune|tagopt))
          | merge\\.(ff|log|conflictstyle|autostash|renames|renormalize|directoryrenames)
          | core\\.(autocrlf|eol|safecrlf|filemode|symlinks|commentchar|commentstring
              |sparsecheckout|sparsecheckoutcone|excludesfile|attributesfile)
          | commit\\.(cleanup|template) | fetch\\.prune | init\\.defaultbranch | diff\\.renames
          | agent\\.snapshotfilelimit
          """,
          Pattern.COMMENTS);

  /** These name files that git only reads, and a case has a home of its own. */
  private static final Pattern FILES = Pattern.compile("core\\..+file|commit\\.template");

  private CaseConfig() {}

  public static boolean takes(String key) {
    return TAKEN.matcher(key).matches();
  }

  /** The repository's own settings, from their stored values. */
  static String local(Map<PartKey, String> values, Repo real) {
    StringBuilder text = new StringBuilder();
    values.forEach(
        (key, stored) -> {
          if (key.is(PartKind.CONFIG)) {
            each(stored).forEach(value -> text.append(entry(key.name(), value, real)));
          }
        });
    return text.toString();
  }

  /** All the others, as they are now, and the identity that variables give. */
  static String outer(Repo real) {
    Environment environment = real.environment();
    StringBuilder text = new StringBuilder();
    BiConsumer<String, Object> add =
        (key, value) -> text.append(ShadowConfig.entry(key, RawRecords.raw(value.toString())));
    add.accept("core.excludesfile", environment.configHome().resolveSibling("git/ignore"));
    add.accept("core.attributesfile", environment.configHome().resolveSibling("git/attributes"));
    environment.get("EMAIL").ifPresent(email -> add.accept("user.email", email));
    Path own = real.layout().commonDir().resolve("config");
    for (ConfigEntry entry : real.configEntries()) {
      if (!entry.scope().equals("local")
          || !real.root().resolve(entry.origin()).normalize().equals(own)) {
        text.append(entry(entry.key(), entry.value(), real));
      }
    }
    for (String key : List.of("author.name", "author.email", "committer.name", "committer.email")) {
      environment
          .get("GIT_" + key.toUpperCase(Locale.ROOT).replace('.', '_'))
          .ifPresent(value -> add.accept(key, value));
    }
    return text.toString();
  }

  private static List<String> each(String stored) {
    List<String> values = List.of(stored.split("\0", -1));
    return values.subList(0, values.size() - 1);
  }

  private static String entry(String key, String value, Repo real) {
    boolean inHome = FILES.matcher(key).matches() && value.startsWith("~/");
    String home = RawRecords.raw(real.environment().home().toString());
    return takes(key) ? ShadowConfig.entry(key, inHome ? home + value.substring(1) : value) : "";
  }
}
