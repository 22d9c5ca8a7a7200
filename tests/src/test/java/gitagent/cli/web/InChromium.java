package gitagent.cli.web;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Marks tests that need Chromium and its driver on PATH. Nothing is downloaded. They run one at a
 * time, since several browsers would starve each other on a small machine.
 */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "gitagent.browser", matches = "true")
@ResourceLock("chromium")
@interface InChromium {}
