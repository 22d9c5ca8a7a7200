package gitagent.knowledge.sync;

import gitagent.git.SideRepository;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.store.Purge;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionSigner;
import java.io.IOException;
import java.util.List;

/** Rewrites the copy of the remote's history without the items that its purge notices name. */
record RemotePurge(StateStore copy, SideRepository git) {
  /** The tip of the clean history, which is the same tip if there was nothing to take out. */
  String clean(String tip) throws IOException {
    FileHistories history = FileHistories.read(copy, tip);
    String clean = tip;
    for (String folder : history.scopes()) {
      for (Item item : lingering(history, folder)) {
        Signatures signatures = new Signatures(copy, git, copy.line(clean), false);
        clean =
            Purge.copy(
                copy,
                clean,
                folder,
                item,
                PurgeNotices.last(history, folder, item) + 1,
                (original, rewritten) -> seal(signatures, original, rewritten));
      }
    }
    return clean;
  }

  private static List<Item> lingering(FileHistories history, String folder) {
    return history.paths(folder).stream()
        .flatMap(
            path ->
                Item.find(path)
                    .filter(
                        item ->
                            history.touches(folder, path).get(0).at()
                                < PurgeNotices.last(history, folder, item))
                    .stream())
        .distinct()
        .toList();
  }

  private String seal(Signatures signatures, Version original, String rewritten)
      throws IOException {
    Version version = copy.version(rewritten);
    String noted =
        copy.commit(
            version.parent(),
            copy.edits(version),
            signatures.carryingDoubt(original, version.note()),
            version.time());
    VersionSigner signer = new VersionSigner(git.project());
    return signer.signs() ? signer.copy(copy, noted, version.parent()) : noted;
  }
}
