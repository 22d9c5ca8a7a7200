package gitagent.cli.web;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that need Chromium and its driver on PATH. Nothing is downloaded. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "gitagent.browser", matches = "true")
@interface InChromium {}
