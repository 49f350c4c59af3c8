/** DataX's names for delimited text in local files. */
@NullMarked
package io.dataxosgi.plugin.txtfile;

import org.jspecify.annotations.NullMarked;
