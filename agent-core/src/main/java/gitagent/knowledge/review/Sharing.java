package gitagent.knowledge.review;

import gitagent.contract.Action;
import gitagent.contract.Registry;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Writes a project's items into its {@code .git-agent/}. */
public final class Sharing implements Action {
  private final TransactionRunner transactions;
  private final List<ItemEdit> edits;

  private Sharing(TransactionRunner transactions, List<ItemEdit> edits) {
    this.transactions = transactions;
    this.edits = edits;
  }

  public static Sharing plan(Repo repo, Registry registry, String actor) {
    TransactionRunner transactions = new TransactionRunner(repo, registry, actor);
    return new Sharing(
        transactions,
        transactions.transact(transaction -> new TeamSync(transactions, transaction).outgoing()));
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
    return transactions.transact(
        transaction -> {
          for (ItemEdit edit : edits) {
            Path file = transactions.repo().root().resolve(path(edit));
            // Removed first, so that nothing is written through a link.
            Files.deleteIfExists(file);
            if (edit.after() != null) {
              Files.createDirectories(file.resolve("..").normalize());
              Files.writeString(file, edit.after(), StandardOpenOption.CREATE_NEW);
              if (edit.item().kind() == ItemKind.SCRIPT
                  && !file.toFile().setExecutable(true, false)) {
                throw new IOException(file + " cannot be made executable");
              }
            }
          }
          new TeamSync(transactions, transaction).shared();
          return "";
        });
  }

  private static String path(ItemEdit edit) {
    return ItemFolder.TEAM + "/" + edit.path();
  }
}
