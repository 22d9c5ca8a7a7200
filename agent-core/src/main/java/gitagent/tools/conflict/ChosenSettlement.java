package gitagent.tools.conflict;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.patch.ConflictPart;
import gitagent.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles several parts of one file in one step, each in the way that a person chose for it. */
record ChosenSettlement(Context context, ConflictedFile file, Sides sides) {
  /** What becomes of one part: a side, or a text. */
  record Choice(
      Integer conflict,
      @Arg(oneOf = {"mine", "theirs", "both"}) @Nullable String take,
      @Nullable String content) {
    Choice {
      if ((take == null) == (content == null)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "Each choice needs either a side or a text.",
            "Give one of them, or none.");
      }
    }
  }

  Step step(List<Choice> choices) {
    Splice splice = new Splice(file);
    for (Choice choice : choices) {
      int number = choice.conflict();
      if (choice.take() != null) {
        splice.take(number, Take.named(choice.take()), sides);
      } else if (choice.content() != null) {
        PartText text = PartText.of(file, number, sides);
        new PartProposal(context, file, sides).refuseTyped(text, choice.content());
        splice.put(number, withEndings(choice.content(), text, file.part(number)), "");
      }
    }
    return Settlement.step(
        "Settle "
            + Words.count(splice.numbers().size(), "conflict")
            + " of "
            + file.path()
            + " as you chose",
        file,
        splice);
  }

  /**
   * A browser's text field forgets how lines ended. A line that a side has gets its ending back,
   * and a new line ends like the one before it.
   */
  private static String withEndings(String content, PartText text, ConflictPart part) {
    Map<String, String> endings = new HashMap<>();
    List<String> known = PartText.lines(text.mine() + text.theirs());
    known.forEach(line -> endings.putIfAbsent(bare(line), line.substring(bare(line).length())));
    String ending = known.isEmpty() ? "" : endings.getOrDefault(bare(known.get(0)), "");
    ending = !ending.isEmpty() ? ending : part.crlf() ? "\r\n" : "\n";
    StringBuilder result = new StringBuilder();
    for (String line : PartText.lines(content)) {
      ending = endings.getOrDefault(bare(line), ending);
      result.append(bare(line)).append(ending);
    }
    boolean endsOpen =
        Stream.of(part.ours(), part.theirs()).allMatch(side -> side.padded() || side.size() == 0);
    return endsOpen ? bare(result.toString()) : result.toString();
  }

  private static String bare(String line) {
    return line.replaceFirst("\r?\n\\z", "");
  }
}
