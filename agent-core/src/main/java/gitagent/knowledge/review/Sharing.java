package gitagent.knowledge.review;

import gitagent.contract.Action;
import gitagent.git.GitWriter;
import gitagent.host.FileModes;
import gitagent.knowledge.item.ItemContent;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Writes a project's items into its {@code .git-agent/}. */
public record Sharing(ProjectState state, List<ItemEdit> edits) implements Action {

  public static Sharing plan(ProjectState state) {
    return new Sharing(
        state, state.transact(transaction -> new TeamSync(state, transaction).outgoing()));
  }

  /** The files that it writes or removes, from the repository's root. */
  public List<String> paths() {
    return edits.stream().map(Sharing::path).toList();
  }

  @Override
  public List<String> commands() {
    return edits.stream()
        .map(edit -> (edit.after() == null ? "remove " : "write ") + path(edit))
        .toList();
  }

  @Override
  public String apply(GitWriter git) {
    return state.transact(
        transaction -> {
          for (ItemEdit edit : edits) {
            Path file = state.repo().root().resolve(path(edit));
            // Removed first, so that nothing is written through a link.
            Files.deleteIfExists(file);
            if (edit.after() != null) {
              Files.createDirectories(file.resolve("..").normalize());
              Files.write(file, ItemContent.bytes(edit.after()), StandardOpenOption.CREATE_NEW);
              if (edit.item().kind() == ItemKind.SCRIPT) {
                FileModes.makeExecutable(file);
              }
            }
          }
          new TeamSync(state, transaction).shared();
          return "";
        });
  }

  private static String path(ItemEdit edit) {
    return ItemFolder.TEAM + "/" + edit.path();
  }
}
