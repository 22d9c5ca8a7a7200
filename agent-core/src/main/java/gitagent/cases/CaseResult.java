package gitagent.cases;

import gitagent.llm.Usage;
import java.util.List;

/**
 * One run of a case under one version.
 *
 * @param why a sentence for each way in which it failed
 * @param notRun the steps that were left out because they would leave the scratch copy
 * @param model empty if none was set
 */
public record CaseResult(
    boolean passed,
    List<String> why,
    List<String> notRun,
    Usage usage,
    String model,
    String time) {}
