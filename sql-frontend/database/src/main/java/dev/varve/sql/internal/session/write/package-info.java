/** How a statement changes rows and definitions, with the defaults and checks that go with it. */
@NullMarked
package dev.varve.sql.internal.session.write;

import org.jspecify.annotations.NullMarked;
