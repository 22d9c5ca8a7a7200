/** A change's way from proposal to use: validation, risk, review, activation and rollback. */
@NullMarked
package gitagent.state.review;

import org.jspecify.annotations.NullMarked;
