package gitagent.secret;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a file's name says about the secrets in it. {@code credential-files.txt} has the names. */
public enum SecretFile {
  /** An ordinary file, where a secret is known only by its shape. */
  NONE,
  /** A {@code .env} file, as opposed to a template for one. Every value is secret. */
  ENV,
  /** Another file in which every value is secret, such as {@code .pgpass}. */
  ALL_VALUES,
  /** A file such as {@code .npmrc}, whose secrets are under names such as "password". */
  NAMED_VALUES;

  private static final Set<String> TEMPLATES =
      Set.of("example", "sample", "template", "tmpl", "dist", "defaults", "schema", "md");
  private static final Set<String> BACKUPS = Set.of("bak", "old", "orig", "backup", "local");

  /** Apart from the enum, so that the list is read only once a path is asked about. */
  private static final class Names {
    static final Map<String, SecretFile> LISTED = load();

    private static Map<String, SecretFile> load() {
      Map<String, SecretFile> names = new HashMap<>();
      for (String[] words : DataFile.rows("credential-files.txt", " ")) {
        for (int i = 1; i < words.length; i++) {
          names.put(words[i], words[0].equals("all") ? ALL_VALUES : NAMED_VALUES);
        }
      }
      return Map.copyOf(names);
    }
  }

  public static SecretFile of(String anyCase) {
    if (anyCase.isEmpty()) {
      return NONE;
    }
    String path = anyCase.toLowerCase(Locale.ROOT);
    int slash = path.lastIndexOf('/');
    String name = path.substring(slash + 1);
    int dot = name.lastIndexOf('.');
    String extension = name.substring(dot + 1);
    if (name.endsWith(".env")) {
      String stem = name.substring(name.startsWith(".") && dot > 0 ? 1 : 0, dot);
      return TEMPLATES.contains(stem) ? NONE : ENV;
    }
    if (name.startsWith(".env.") || name.startsWith(".env-") || name.startsWith(".env_")) {
      boolean template = TEMPLATES.contains(extension) || TEMPLATES.contains(name.substring(5));
      return template || SourceFile.isCode(name) ? NONE : ENV;
    }
    SecretFile listed = Names.LISTED.get(name);
    if (listed == null && slash > 0) {
      listed = Names.LISTED.get(path.substring(path.lastIndexOf('/', slash - 1) + 1));
    }
    if (listed == null && dot > 0) {
      listed =
          BACKUPS.contains(extension)
              ? of(path.substring(0, slash + 1 + dot))
              : Names.LISTED.get("*." + extension);
    }
    return listed == null ? NONE : listed;
  }

  /** The values in a line of such a file that are secret whatever their shape. */
  public List<Secret> values(String line) {
    return switch (this) {
      case NONE -> List.of();
      case ENV, ALL_VALUES -> SettingLines.anyValue(line);
      case NAMED_VALUES -> SettingLines.namedValues(line);
    };
  }
}
