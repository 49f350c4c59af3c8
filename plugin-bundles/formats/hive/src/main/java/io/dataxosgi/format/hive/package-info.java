/** Hive's formats whose values are text: its text files, sequence files and RC files. */
@NullMarked
package io.dataxosgi.format.hive;

import org.jspecify.annotations.NullMarked;
