package gitagent.journal;

/** One thing going from one value to another. The empty value means that it is not there. */
record Change(Key key, String from, String to) {
  Change reversed() {
    return new Change(key, to, from);
  }

  boolean is(Part part) {
    return key.is(part);
  }

  String name() {
    return key.name();
  }

  /** Whether neither side holds content: at most a directory comes or goes. */
  boolean isDirectory() {
    return (is(Part.FILE) || is(Part.STATE))
        && !Node.parse(from).isLeaf()
        && !Node.parse(to).isLeaf();
  }
}
