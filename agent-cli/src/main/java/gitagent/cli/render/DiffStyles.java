package gitagent.cli.render;

/** Follows text line by line, and colours only what lies inside a diff. */
final class DiffStyles {
  private boolean inHunk;
  private boolean inHeader;

  Style next(String line) {
    if (line.startsWith("@@")) {
      inHunk = true;
      inHeader = false;
      return Style.CYAN;
    }
    if (line.startsWith("diff --") || (!inHunk && line.startsWith("--- "))) {
      inHunk = false;
      inHeader = true;
    }
    if (inHeader) {
      inHeader = !line.isEmpty();
      return Style.BOLD;
    }
    inHunk &= line.isEmpty() || "+- \\".indexOf(line.charAt(0)) >= 0;
    if (inHunk && line.startsWith("+")) {
      return Style.GREEN;
    }
    return inHunk && line.startsWith("-") ? Style.RED : Style.PLAIN;
  }
}
