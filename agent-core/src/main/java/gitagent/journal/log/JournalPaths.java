package gitagent.journal.log;

import gitagent.contract.Request;
import gitagent.git.Layout;
import gitagent.git.ObjectId;
import gitagent.host.FileNames;
import java.nio.file.Path;

/** Where the journal keeps each thing. The names carry the version of the format. */
public record JournalPaths(Layout layout) {
  private static final String LINKED = "linked-";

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

  /** When snapshots last expired and were thinned out. */
  public Path swept() {
    return home().resolve("swept");
  }

  /** An object directory with a copy of the commits and blobs that checkpoints need. */
  public Path objects() {
    return home().resolve("objects");
  }

  /** Holds a {@link #seen} directory for each worktree that has checkpoints. */
  public Path allSeen() {
    return home().resolve("seen");
  }

  /** This worktree as its newest checkpoint found it. */
  public Path seen() {
    return allSeen()
        .resolve(worktree().isEmpty() ? "main" : LINKED + layout.gitDir().getFileName());
  }

  /** The {@link #worktree} that a {@link #seen} directory belongs to. */
  public static String worktreeOf(Path seen) {
    String name = seen.getFileName().toString();
    return name.startsWith(LINKED) ? "worktrees/" + name.substring(LINKED.length()) : "";
  }

  /** The shell commands of coding agents that have begun in this worktree and not ended. */
  public Path running() {
    return seen().resolve("running");
  }

  /** This worktree's last request in words. */
  public Path lastRequest() {
    return home().resolve("last").resolve(seen().getFileName());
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
    return FileNames.between(layout.commonDir(), layout.gitDir());
  }
}
