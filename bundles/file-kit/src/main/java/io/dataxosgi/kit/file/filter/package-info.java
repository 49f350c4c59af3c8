/** The conditions of {@code where}, for readers that have no database to ask. */
@NullMarked
package io.dataxosgi.kit.file.filter;

import org.jspecify.annotations.NullMarked;
