package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.BareRepository;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A repository inside the shadow that answers for a remote, so that a fetch there uses no network.
 */
public final class StandInRemote {
  private StandInRemote() {}

  /**
   * An action that runs a fetch against what the remotes were seen to hold. The objects must have
   * been downloaded.
   *
   * @param listings each remote's name, and what {@code git ls-remote} printed for it
   */
  public static Action fetching(GitCommand fetch, Map<String, String> listings) {
    return new Action() {
      @Override
      public List<String> commands() {
        return List.of(fetch.display());
      }

      @Override
      public String apply(GitWriter git) {
        Repo shadow = git.repo();
        try {
          for (Map.Entry<String, String> remote : listings.entrySet()) {
            Path place = make(shadow, remote.getKey());
            ShadowGitDir.borrowObjects(place, shadow.layout().commonDir());
            Files.write(
                place.resolve("packed-refs"),
                remote
                    .getValue()
                    .lines()
                    .filter(line -> line.matches("\\S+\trefs/[^^]+"))
                    .map(line -> line.replace('\t', ' '))
                    .toList());
          }
        } catch (IOException e) {
          throw Failure.io("rehearse the fetch", e);
        }
        return git.run(fetch.variable("GIT_ALLOW_PROTOCOL", "file"));
      }
    };
  }

  /** Makes an empty repository, and sends the shadow's fetches from this remote to it. */
  static Path make(Repo shadow, String remote) throws IOException {

    String url =
        shadow
            .attempt(GitCommand.of("config", "--get-all", "remote." + remote + ".url"))
            .out()
            .lines()
            .findFirst()
            .orElse(remote);
    // Git obeys only the first rewrite of an address, so each address has one stand-in.
    Path place =
        shadow
            .layout()
            .temporary()
            .resolve("remote-" + UUID.nameUUIDFromBytes(url.getBytes(UTF_8)));
    if (Files.exists(place)) {
      return place;
    }
    BareRepository.create(place, ObjectFormat.of(shadow.original()), null);

    Files.writeString(
        shadow.layout().temporary().resolve("config"),
        ShadowConfig.entry("url." + place + ".insteadOf", url),
        StandardOpenOption.APPEND);
    return place;
  }
}
