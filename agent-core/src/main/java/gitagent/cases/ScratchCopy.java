package gitagent.cases;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.BareRepository;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.rehearsal.ShadowConfig;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A case laid out in a directory that is all its git can reach. Its home, and with it the agent's
 * state and the list of repositories, lies in there. No variable or setting that could name another
 * place or a program comes in, and git refuses every address but those of the stand-ins.
 *
 * @param remotes the bare repositories that stand in for them, by name
 */
public record ScratchCopy(Repo repo, Map<String, Path> remotes) {
  /** What a system needs to start git, and what decides how it writes text and times. */
  private static final Pattern VARIABLES =
      Pattern.compile(
          "(?i)PATH|PATHEXT|SYSTEMROOT|COMSPEC|DEVELOPER_DIR|LD_LIBRARY_PATH|GIT_EXEC_PATH|LANG|LC_.*|TZ");

  /** A transport that is not allowed, so git stops at an address that is rewritten to it. */
  private static final String NOWHERE = "outside-the-case::";

  /** Copies a case into an empty directory, with no link back to it. */
  public static ScratchCopy of(KeptCase kept, CaseShelf shelf, Path directory) throws IOException {
    return of(shelf.folder(kept.name()), kept.remotes(), shelf.repo(), directory);
  }

  static ScratchCopy of(Path stored, List<KeptCase.Remote> remotes, Repo real, Path directory)
      throws IOException {
    Path root = directory.resolve(CaseShelf.REPOSITORY);
    copy(stored.resolve(CaseShelf.REPOSITORY), root, real.cancellation());
    StringBuilder config =
        new StringBuilder(Files.readString(stored.resolve(CaseShelf.CONFIG), ISO_8859_1));
    Map<String, Path> standIns = new TreeMap<>();
    Map<String, Path> byUrl = new HashMap<>();
    for (KeptCase.Remote remote : remotes) {
      Path place = directory.resolve("remote-" + standIns.size() + ".git");
      // Git obeys one rewrite of an address, so remotes with one address have one stand-in.
      Path standIn = byUrl.getOrDefault(remote.urls().get(0), place);
      standIns.put(remote.name(), standIn);
      if (standIn.equals(place)) {
        BareRepository.create(place, ObjectFormat.of(real), null);
        lend(root.resolve(".git/objects"), place);
        Files.write(place.resolve("packed-refs"), remote.refs(), ISO_8859_1);
        byUrl.put(place.toString(), place);
      }
      remote.urls().forEach(url -> byUrl.putIfAbsent(url, standIn));
    }
    // The longest prefix wins. The second rule keeps "URL/.." from leading out of a stand-in.
    byUrl.forEach((url, place) -> config.append(rewrite(url, place.toString())));
    byUrl.keySet().forEach(url -> config.append(rewrite(url + "/", NOWHERE)));
    Repo repo = open(root, config.toString(), real, directory);
    repo.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
    return new ScratchCopy(repo, standIns);
  }

  /**
   * Opens a repository with nothing of the user's around it.
   *
   * @param config the text of the global config
   * @param directory takes its home
   */
  static Repo open(Path root, String config, Repo real, Path directory) throws IOException {
    Path home = Files.createDirectories(directory.resolve("home"));
    Files.writeString(home.resolve("config"), config + rewrite("", NOWHERE), ISO_8859_1);
    Map<String, String> variables = new HashMap<>(real.environment().variables());
    variables.keySet().removeIf(name -> !VARIABLES.matcher(name).matches());
    variables.putAll(ShadowConfig.variables(home));
    variables.put("GIT_ALLOW_PROTOCOL", "file");
    variables.put("HOME", home.toString());
    // A damaged copy must not pass for a folder of a repository that lies above it.
    variables.put("GIT_CEILING_DIRECTORIES", String.valueOf(root.getParent()));
    return Repo.open(real.environment().withoutTerminal().withVariables(variables).in(root))
        .fresh(real.cancellation());
  }

  /** Lets a repository read the objects of another. */
  static Path lend(Path objects, Path gitDir) throws IOException {
    return Files.writeString(
        Files.createDirectories(gitDir.resolve("objects/info")).resolve("alternates"),
        objects + "\n");
  }

  /** The copy as it is seen from a folder of its work tree. */
  public Repo in(String folder) throws IOException {
    return Repo.open(repo.environment().in(Files.createDirectories(repo.root().resolve(folder))));
  }

  private static String rewrite(String prefix, String to) {
    return ShadowConfig.entry(RawRecords.raw("url." + to + ".insteadOf"), RawRecords.raw(prefix));
  }

  private static void copy(Path from, Path to, Cancellation cancellation) throws IOException {
    cancellation.check();
    if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(to);
    } else {
      Files.copy(from, to, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
    }
    for (Path inner : PrivateFiles.list(from)) {
      copy(inner, to.resolve(inner.getFileName()), cancellation);
    }
  }
}
