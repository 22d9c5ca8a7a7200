package gitagent.cli.render;

/** Follows text line by line, and colours only what lies inside a diff. */
final class DiffStyles {
  private boolean inHunk;
  private boolean inHeader;

  TextStyle next(String line) {
    if (line.startsWith("@@")) {
      inHunk = true;
      inHeader = false;
      return TextStyle.CYAN;
    }
    if (line.startsWith("diff --") || (!inHunk && line.startsWith("--- "))) {
      inHunk = false;
      inHeader = true;
    }
    if (inHeader) {
      inHeader = !line.isEmpty();
      return TextStyle.BOLD;
    }
    inHunk &= line.isEmpty() || "+- \\".indexOf(line.charAt(0)) >= 0;
    if (inHunk && line.startsWith("+")) {
      return TextStyle.GREEN;
    }
    return inHunk && line.startsWith("-") ? TextStyle.RED : TextStyle.PLAIN;
  }
}
