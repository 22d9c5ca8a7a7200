package gitagent.interpret.phrasebook;

import java.util.List;

/** A pattern of the phrasebook, as a tree. The table's header explains the notation. */
sealed interface Phrase {
  record Word(String text) implements Phrase {}

  record Sequence(List<Phrase> parts) implements Phrase {}

  record Choice(List<Phrase> options) implements Phrase {}

  record Slot(String name, String type) implements Phrase {}

  /** Matches nothing, and fills a slot. */
  record Constant(String name, String value) implements Phrase {}
}
