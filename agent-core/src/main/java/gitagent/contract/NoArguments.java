package gitagent.contract;

/** The arguments of a tool that takes none. */
public record NoArguments() {}
