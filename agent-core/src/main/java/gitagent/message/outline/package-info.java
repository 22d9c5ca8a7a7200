/**
 * What a change does to the named things in its files: functions, headings, dependencies and the
 * like.
 */
@NullMarked
package gitagent.message.outline;

import org.jspecify.annotations.NullMarked;
