package gitagent.tools.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.diff.PathSet;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What tells one commit's patch from others, wherever in its files it lies. Unlike git's patch ids,
 * it counts white space.
 *
 * @param lines a digest of its changed lines and modes, file by file
 * @param files the blob that it leaves at each path
 */
record PatchPrint(String commit, String lines, Map<String, String> files) {
  /** The patches of a command as far as they touch these paths, in its order. */
  static List<PatchPrint> of(Repo repo, GitCommand command, List<String> paths) {
    Map<String, Map<String, String>> lines = new LinkedHashMap<>();
    Map<String, Map<String, String>> files = new HashMap<>();
    MessageDigest digest = ObjectFormat.SHA1.start("patch", 0);
    digest.reset();
    StringBuilder modes = new StringBuilder();
    PatchVisitor visitor =
        new PatchVisitor() {
          @Override
          public void verbatim(byte[] bytes, int from, int until) {
            if (bytes[from] == 'n' || bytes[from] == 'd') {
              // These are the headers of a file that is new, deleted or has a new mode.
              modes.append(new String(bytes, from, until - from, ISO_8859_1));
            }
          }

          @Override
          public void line(String path, char sign, long number, String text) {
            digest.update((sign == '@' ? "" : sign + text + "\n").getBytes(UTF_8));
          }

          @Override
          public void file(FileChange file) {
            String content =
                modes
                    + (file.binary() ? file.blob() : "")
                    + HexFormat.of().formatHex(digest.digest());
            lines
                .computeIfAbsent(file.commit(), unused -> new TreeMap<>())
                .merge(file.path(), content, String::concat);
            files
                .computeIfAbsent(file.commit(), unused -> new HashMap<>())
                .put(file.path(), file.blob());
            modes.setLength(0);
          }
        };
    if (!paths.isEmpty()) {
      PathSet wanted = new PathSet(paths);
      Patch.of(command, wanted::covers)
          .read(
              repo,
              List.of("-U0"),
              paths.size() <= 100 && wanted.isExact() ? paths : List.of(),
              visitor);
    }
    List<PatchPrint> changes = new ArrayList<>();
    lines.forEach(
        (commit, content) ->
            changes.add(
                new PatchPrint(commit, content.toString(), files.getOrDefault(commit, Map.of()))));
    return changes;
  }
}
