/** What a user can state about a file, however the options were spelled. */
@NullMarked
package dev.varve.sql.internal.file.option;

import org.jspecify.annotations.NullMarked;
