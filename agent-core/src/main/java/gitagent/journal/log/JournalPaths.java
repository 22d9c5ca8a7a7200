package gitagent.journal.log;

import gitagent.contract.Request;
import gitagent.git.Layout;
import gitagent.git.ObjectId;
import java.nio.file.Path;

/** Where the journal keeps each thing. The names carry the version of the format. */
public record JournalPaths(Layout layout) {
  public Path log() {
    return layout.agentDir().resolve("journal-v1.jsonl");
  }

  Path lock() {
    return layout.agentDir().resolve("lock");
  }

  public Path home() {
    return layout.agentDir().resolve("undo-v1");
  }

  /** The state before the change that is running, or that was cut off. */
  public Path pending() {
    return home().resolve("pending.jsonl");
  }

  public Path snapshots() {
    return home().resolve("snapshots");
  }

  public Path contents() {
    return home().resolve("contents");
  }

  public Path content(ObjectId id) {
    return contents().resolve(id.hex());
  }

  public Path packs() {
    return home().resolve("packs");
  }

  public Path pack(String entryId) {
    return packs().resolve(entryId + ".pack");
  }

  public Path listings() {
    return home().resolve("index");
  }

  public Path usage() {
    return home().resolve("usage");
  }

  /** Emptied whenever a change begins. */
  public Path scratch() {
    return home().resolve("tmp");
  }

  public Path temporary() {
    return scratch().resolve(Request.newId());
  }

  /** Names this worktree in a way that survives moving or copying the repository. */
  public String worktree() {
    return layout.commonDir().relativize(layout.gitDir()).toString();
  }
}
