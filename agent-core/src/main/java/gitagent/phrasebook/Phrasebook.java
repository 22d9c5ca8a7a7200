package gitagent.phrasebook;

import gitagent.tool.Context;

/** Reads a request against the repository. */
public final class Phrasebook {
  public Reading read(String text, Context context) {
    return new Reading.Unclear("I did not understand that.");
  }
}
