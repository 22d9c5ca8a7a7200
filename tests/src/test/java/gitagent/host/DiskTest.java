package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import gitagent.git.Layout;
import gitagent.git.ObjectFormat;
import gitagent.git.RepoPath;
import gitagent.rehearsal.ShadowDirectory;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.Spellings;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @Test
  void filesAreSavedAndReadWhereThereAreNoPermissions() throws IOException {
    Path root = Jimfs.newFileSystem(Configuration.windows()).getPath("C:\\work");
    Path file = root.resolve("private\\a");

    PrivateFiles.write(file, "one");
    FileModes.makeExecutable(file);
    FileState.parse("FILE rwx------ x").applyMode(file);
    Disk.sync(root);

    assertThat(new WorkTree(root).read(RepoPath.of("private/a"), ObjectFormat.SHA1).stored())
        .isEqualTo("FILE  " + ObjectFormat.SHA1.blobOf("one").hex());
    assertThat(Disk.inode(file).size()).isEqualTo(3);
    assertThat(FileModes.isExecutable(file)).isFalse();
  }

  /** Only Windows refuses these at first, so the real disk is used. */
  @Test
  void aReadOnlyFileIsReplacedAndDeleted(@TempDir Path folder) throws IOException {
    Path replaced = Files.writeString(folder.resolve("replaced"), "old");
    Path deleted = Files.writeString(folder.resolve("deleted"), "old");
    assertThat(replaced.toFile().setReadOnly() && deleted.toFile().setReadOnly()).isTrue();

    Disk.replace(Files.writeString(folder.resolve("draft"), "new"), replaced);
    Disk.delete(deleted);

    assertThat(PrivateFiles.list(folder)).containsExactly(replaced);
    assertThat(replaced).hasContent("new");
  }

  @Test
  void aNameIsRespelledOnlyWhereBothSpellingsAreOneFile() throws IOException {
    Path folding = Jimfs.newFileSystem(Configuration.osX()).getPath("/work");
    Path exact = Jimfs.newFileSystem(Configuration.unix()).getPath("/work");
    for (Path root : List.of(folding, exact)) {
      Files.createDirectory(root.resolve(".git"));
      Files.writeString(Files.createDirectory(root.resolve("Src")).resolve("README"), "one");
      Spellings.restore(root, Set.of(RepoPath.of("Src/README")), Set.of(RepoPath.of("src/readme")));
    }

    assertThat(folding.resolve("src/readme").toRealPath()).hasToString("/work/src/readme");
    assertThat(exact.resolve("Src/README")).hasContent("one");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRepositoryOnADiskThatFoldsCaseIsRehearsedOnThatDisk(@TempDir Path folder)
      throws IOException {
    Configuration folding = Configuration.osX().toBuilder().setAttributeViews("unix").build();
    Path git = Files.createDirectories(Jimfs.newFileSystem(folding).getPath(folder + "/.git"));
    Layout layout = new Layout(git.getParent(), git, git, "", ObjectFormat.SHA1, null);

    try (ShadowDirectory shadow = ShadowDirectory.like(layout)) {
      assertThat(Disk.foldsCase(shadow.path())).isTrue();
    }
  }

  @Test
  void aFileBecomesExecutableForThoseWhoMayReadIt() throws IOException {
    Configuration mac = Configuration.osX().toBuilder().setAttributeViews("unix").build();
    Path file = Files.createFile(Jimfs.newFileSystem(mac).getPath("script"));
    FileModes.set(file, "rw-r-----");

    FileModes.makeExecutable(file);

    assertThat(FileModes.of(FileModes.stat(file))).isEqualTo("rwxr-x---");
  }
}
