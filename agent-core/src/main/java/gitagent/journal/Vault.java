package gitagent.journal;

import gitagent.git.Layout;
import gitagent.tool.Request;
import java.nio.file.Path;

/** Where the journal keeps each thing. The names carry the version of the format. */
record Vault(Layout layout) {
  Path log() {
    return layout.agentDir().resolve("journal-v1.jsonl");
  }

  Path lock() {
    return layout.agentDir().resolve("lock");
  }

  Path home() {
    return layout.agentDir().resolve("undo-v1");
  }

  /** The state before the change that is running, or that was cut off. */
  Path pending() {
    return home().resolve("pending.jsonl");
  }

  Path snapshots() {
    return home().resolve("snapshots");
  }

  Path contents() {
    return home().resolve("contents");
  }

  Path packs() {
    return home().resolve("packs");
  }

  Path pack(String operation) {
    return packs().resolve(operation + ".pack");
  }

  Path listings() {
    return home().resolve("index");
  }

  Path usage() {
    return home().resolve("usage");
  }

  /** Emptied whenever a change begins. */
  Path scratch() {
    return home().resolve("tmp");
  }

  Path temporary() {
    return scratch().resolve(Request.newId());
  }

  /** Names this worktree in a way that survives moving or copying the repository. */
  String worktree() {
    return layout.commonDir().relativize(layout.gitDir()).toString();
  }
}
