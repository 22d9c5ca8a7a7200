/** The repositories that a user has registered, and their state at a glance. */
@NullMarked
package gitagent.repos;

import org.jspecify.annotations.NullMarked;
