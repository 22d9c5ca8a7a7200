package gitagent.git;

import java.util.ArrayList;
import java.util.List;

/**
 * One line of git's config. The key and the value have one char for each byte.
 *
 * @param scope such as "global" or "local"
 * @param origin the file that holds it, which may be named from the root of the work tree
 */
public record ConfigEntry(String scope, String origin, String key, String value) {
  /** The config in force or, given {@code --file}, that of one file. */
  public static List<ConfigEntry> read(Repo repo, String... options) {
    List<String> records =
        RawRecords.of(
            repo,
            GitCommand.of("config", "-z", "--list", "--show-scope", "--show-origin").with(options));
    List<ConfigEntry> entries = new ArrayList<>();
    for (int i = 0; i < records.size(); i += 3) {
      String[] pair = records.get(i + 2).split("\n", 2);
      String origin = RawRecords.text(records.get(i + 1));
      entries.add(
          new ConfigEntry(
              records.get(i),
              origin.substring(origin.indexOf(':') + 1),
              pair[0],
              pair.length == 2 ? pair[1] : "true"));
    }
    return entries;
  }

  /** Every value of a key that may be given more than once, in git's order. */
  public static List<String> values(Repo repo, String key) {
    return repo.configEntries().stream()
        .filter(entry -> RawRecords.text(entry.key()).equals(key))
        .map(entry -> RawRecords.text(entry.value()))
        .toList();
  }
}
