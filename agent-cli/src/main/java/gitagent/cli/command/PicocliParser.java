package gitagent.cli.command;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Parses the command lines that are too unusual for {@link CommandLine}, and lays out the options
 * in the help.
 */
public final class PicocliParser {
  private PicocliParser() {}

  /** Options as a table for help. */
  public static String describe(List<Option> options) {
    CommandSpec spec = spec(options);
    spec.usageMessage().sortOptions(false).longOptionsMaxWidth(24).width(90);
    return new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF)).optionList();
  }

  static CommandLine parse(List<String> args, List<Option> known) {
    CommandSpec spec = spec(known);
    spec.addPositional(PositionalParamSpec.builder().arity("0..*").type(List.class).build());
    spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
    try {
      ParseResult parsed = new picocli.CommandLine(spec).parseArgs(args.toArray(String[]::new));
      Map<String, List<String>> options = new HashMap<>();
      for (OptionSpec option : parsed.matchedOptionsSet()) {
        if (option.arity().max() > 0) {
          options.put(option.longestName(), option.originalStringValues());
        } else if (Boolean.TRUE.equals(option.getValue())) {
          options.put(option.longestName(), List.of());
        }
      }
      return new CommandLine(spec.positionalParameters().get(0).originalStringValues(), options);
    } catch (ParameterException e) {
      List<String> close =
          e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          e.getMessage() + ".",
          (close.isEmpty() ? "" : "Did you mean " + String.join(" or ", close) + "? ")
              + "`git-agent --help` lists the options. To pass one as text, quote the request.");
    }
  }

  private static CommandSpec spec(List<Option> options) {
    CommandSpec spec = CommandSpec.create();
    spec.interpolateVariables(false).parser().separator("=");
    for (Option option : options) {
      OptionSpec.Builder builder =
          option.letter() == null
              ? OptionSpec.builder(option.name())
              : OptionSpec.builder(option.letter(), option.name());
      if (option.label() == null) {
        builder.type(boolean.class).arity("0");
      } else {
        builder.type(List.class).arity("1").paramLabel(option.label());
      }
      spec.addOption(builder.description(option.help()).build());
    }
    return spec;
  }
}
