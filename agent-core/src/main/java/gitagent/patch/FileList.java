package gitagent.patch;

import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.List;

/** Collects the files of a patch, and decodes none of their lines. */
final class FileList implements PatchVisitor {
  private final List<FileChange> files = new ArrayList<>();

  private FileList() {}

  static List<FileChange> of(Patch patch, Repo repo) {
    FileList list = new FileList();
    patch.read(repo, List.of("-U0"), List.of(), list);
    return list.files;
  }

  @Override
  public void rawLine(String path, char sign, long number, byte[] bytes, int from, int until) {}

  @Override
  public void file(FileChange change) {
    files.add(change);
  }
}
