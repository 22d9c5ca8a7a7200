package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.ConfigEntry;
import gitagent.git.Layout;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.WorktreeRefs;
import gitagent.host.FileModes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The user's settings as a shadow gets them. They are written out as git has resolved them, since a
 * conditional include would not match the shadow's path.
 */
public final class ShadowConfig {
  /** These would lead out of the shadow: to other files, hooks, another work tree or a remote. */
  private static final Pattern DROPPED =
      Pattern.compile(
          "(include|includeif|hook|url)\\..*|core\\.(worktree|bare|fsmonitor)|extensions\\.worktreeconfig|lfs\\.storage");

  private static final Pattern PROGRAM =
      Pattern.compile("merge\\..+\\.driver|filter\\..+\\.(clean|smudge|process)");

  /** The file, in the shadow's temporary directory, that a failed filter or merge driver leaves. */
  static final String PROGRAM_FAILED = "program-failed";

  private static final Pattern SEPARATORS = Pattern.compile("[\\s'\"]+");

  private static final List<String> SAFETY =
      List.of(
          "core.hooksPath=/dev/null",
          "gc.auto=0",
          "maintenance.auto=false",
          "commit.gpgSign=false",
          "tag.gpgSign=false",
          "tag.forceSignAnnotated=false",
          "merge.verifySignatures=false",
          "gpg.format=openpgp",
          // A copied file keeps its size and time, and must pass for the one that the index knows.
          "core.checkStat=minimal",
          "core.trustCtime=false",
          // Nothing here has to last, so it is written the quickest way.
          "core.untrackedCache=false",
          "core.splitIndex=false",
          "core.fsync=none",
          "core.looseCompression=0",
          "index.skipHash=true");

  /** Answers for the user's signer where a command asks for a signature outright. */
  private static final String SIGNER =
      """
      #!/bin/sh
      cat >/dev/null
      printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
      printf -- '-----BEGIN PGP SIGNATURE-----\\n-----END PGP SIGNATURE-----\\n'
      """;

  private final StringBuilder earlier = new StringBuilder();
  private final StringBuilder local = new StringBuilder();
  private final StringBuilder later = new StringBuilder();
  private final Map<String, String> files = new HashMap<>();
  private final List<String> words = new ArrayList<>();

  ShadowConfig(Repo real, Path temporary) {
    WorktreeRefs.requireInGitDir(real);
    Set<Path> byBranch = new HashSet<>();
    Map<String, String> programs = new HashMap<>();
    for (ConfigEntry entry : real.configEntries()) {
      Path origin = real.root().resolve(entry.origin()).normalize();
      // A command such as `git config --unset` must find in the local file only what is really
      // there.
      StringBuilder file =
          switch (entry.scope()) {
            case "local" ->
                origin.equals(real.layout().commonDir().resolve("config"))
                        || origin.endsWith(".git/config")
                    ? local
                    : later;
            case "worktree", "command" -> later;
            default -> earlier;
          };
      if (entry.key().startsWith("includeif.onbranch:")) {
        // A step may switch branch, so this condition stays, and leads to a copy of its file.
        String name = RawRecords.text(entry.value());
        Path included =
            (name.startsWith("~/")
                    ? real.environment().home().resolve(name.substring(2))
                    : origin.resolveSibling(name))
                .normalize();
        byBranch.add(included);
        if (Files.isRegularFile(included)) {
          String copy = "config-" + files.size();
          files.put(
              copy,
              ConfigEntry.read(real, "--includes", "--file", included.toString()).stream()
                  .map(this::kept)
                  .collect(Collectors.joining()));
          file.append(entry(entry.key(), RawRecords.raw(temporary.resolve(copy).toString())));
        }
      } else if (!byBranch.contains(origin)) {
        file.append(kept(entry));
        if (PROGRAM.matcher(entry.key()).matches()) {
          programs.put(entry.key(), entry.value());
        }
      }
    }
    programs.values().removeIf(String::isBlank);
    programs.forEach((key, command) -> later.append(entry(key, notingFailure(command))));
  }

  private static String notingFailure(String command) {
    return "(" + command + "\n) || { code=$?; : >\"$TMPDIR/" + PROGRAM_FAILED + "\"; exit $code; }";
  }

  /** An entry as lines of a file; empty if the shadow must not have it. */
  private String kept(ConfigEntry entry) {

    SEPARATORS.splitAsStream(RawRecords.text(entry.value())).forEach(words::add);
    return DROPPED.matcher(entry.key()).matches() ? "" : entry(entry.key(), entry.value());
  }

  /** A key and a value as lines of a config file. */
  public static String entry(String key, String value) {
    int first = key.indexOf('.');
    int last = key.lastIndexOf('.');
    String subsection = first == last ? "" : " " + quoted(key.substring(first + 1, last));
    return "["
        + key.substring(0, first)
        + subsection
        + "]\n"
        + key.substring(last + 1)
        + " = "
        + quoted(value)
        + "\n";
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /**
   * Every word of every value, since a filter or a merge driver may name a script in the work tree.
   */
  List<String> words() {
    return words;
  }

  /** Writes the files, and gives the variables that git runs with in the shadow. */
  Map<String, String> write(Layout shadow) throws IOException {
    files.put("config", earlier.toString());
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(shadow.temporary().resolve(file.getKey()), file.getValue(), ISO_8859_1);
    }
    Files.writeString(shadow.commonDir().resolve("config.later"), later, ISO_8859_1);
    Files.writeString(
        shadow.commonDir().resolve("config"),
        local + entry("include.path", "config.later"),
        ISO_8859_1);
    return variables(shadow.temporary());
  }

  /**
   * The variables that keep git from hooks, signers and remotes.
   *
   * @param temporary holds the global settings, as the file "config"
   */
  public static Map<String, String> variables(Path temporary) throws IOException {
    Path signer = Files.writeString(temporary.resolve("sign"), SIGNER);
    FileModes.set(signer, "rwx------");

    List<String> settings = new ArrayList<>(SAFETY);
    settings.add("gpg.program=" + signer);
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < settings.size(); i++) {
      String[] pair = settings.get(i).split("=", 2);
      variables.put("GIT_CONFIG_KEY_" + i, pair[0]);
      variables.put("GIT_CONFIG_VALUE_" + i, pair[1]);
    }
    variables.put("GIT_CONFIG_COUNT", "" + settings.size());
    variables.put("GIT_CONFIG_PARAMETERS", "");
    variables.put("GIT_CONFIG_GLOBAL", temporary.resolve("config").toString());
    variables.put("GIT_CONFIG_NOSYSTEM", "1");
    variables.put("GIT_ALLOW_PROTOCOL", "none");
    variables.put("GIT_LFS_SKIP_SMUDGE", "1");
    variables.put("TMPDIR", temporary.toString());
    return variables;
  }
}
