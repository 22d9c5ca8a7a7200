package gitagent.host;

/** How a program ended, with what was read from its standard output. */
public record Exit<T>(int code, T out, String err) {
  public boolean ok() {
    return code == 0;
  }
}
