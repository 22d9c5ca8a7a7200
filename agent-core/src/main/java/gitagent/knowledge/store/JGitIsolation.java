package gitagent.knowledge.store;

import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/**
 * Keeps JGit from the user's git config. Left alone, it also probes the file system's clock for
 * seconds and writes the result into the user's home.
 */
final class JGitIsolation extends SystemReader.Delegate {
  private JGitIsolation(SystemReader system) {
    super(system);
  }

  static void install() {
    if (!(SystemReader.getInstance() instanceof JGitIsolation)) {
      SystemReader.setInstance(new JGitIsolation(SystemReader.getInstance()));
    }
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new InMemory(parent, fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new InMemory(parent, fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new InMemory(parent, fs);
  }

  private static final class InMemory extends FileBasedConfig {
    InMemory(Config parent, FS fs) {
      super(parent, null, fs);
    }

    @Override
    public @Nullable String getString(String section, String subsection, String name) {
      // Two seconds is the coarsest timestamp resolution of any file system, so it is safe on all
      // of them.
      return section.equals("filesystem")
          ? "2 seconds"
          : super.getString(section, subsection, name);
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }
  }
}
