/** Hive's tables by their names. The metastore says where their files are, and the stores and formats move them. */
@NullMarked
package io.dataxosgi.plugin.hive;

import org.jspecify.annotations.NullMarked;
