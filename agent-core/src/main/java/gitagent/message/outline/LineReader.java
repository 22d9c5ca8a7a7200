package gitagent.message.outline;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one version of one file from its top, and tells what each line belongs to. */
interface LineReader {
  /**
   * The thing that a line begins or lies within.
   *
   * @param owner the type around it, or empty
   */
  record Place(String owner, Definition definition) {}

  /** Null for a line that belongs to nothing with a name. */
  @Nullable Place read(String line);

  /** Null for a kind of file in which we can name nothing. */
  static @Nullable LineReader of(String path, boolean tests) {
    String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    String ending = name.substring(name.lastIndexOf('.') + 1);
    return Stream.of(
            ManifestReader.of(name),
            HeadingReader.of(ending),
            SettingReader.of(ending),
            CodeReader.of(ending, tests))
        .<LineReader>flatMap(Optional::stream)
        .findFirst()
        .orElse(null);
  }
}
