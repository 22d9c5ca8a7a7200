package gitagent.contract;

import gitagent.error.ErrorCode;

/**
 * What a gate found. It stops the step until a person overrules it.
 *
 * @param id the same for the same content
 * @param words names the file and line, and never holds the secret itself
 */
public record Finding(String id, ErrorCode code, String words, String hint) {}
