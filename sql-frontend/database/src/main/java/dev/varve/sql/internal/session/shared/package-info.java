/** What the sessions of an instance share, and the housekeeping that keeps it bounded. */
@NullMarked
package dev.varve.sql.internal.session.shared;

import org.jspecify.annotations.NullMarked;
