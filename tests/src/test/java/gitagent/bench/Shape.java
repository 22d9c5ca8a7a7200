package gitagent.bench;

/** How a generated repository's files are spread over folders. File 0 sorts first in each. */
enum Shape {
  /** A hundred files to a folder, and a hundred of those to each folder at the top. */
  NESTED,
  /** A hundred files to a folder, all at the top. */
  WIDE,
  FLAT,
  /** Ten files to a folder, seven levels down. */
  DEEP;

  String path(int number) {
    String folder =
        switch (this) {
          case NESTED -> "d" + number / 10_000 + "/d" + number / 100 + "/";
          case WIDE -> "d" + number / 100 + "/";
          case FLAT -> "";
          case DEEP -> "src/main/java/" + "%04d".formatted(number / 10).replaceAll("\\d", "d$0/");
        };
    return folder + "f" + number + ".txt";
  }
}
