/** The formats {@code xlsx} and {@code xls}: Excel's workbooks, as streams of rows. */
@NullMarked
package io.dataxosgi.format.excel;

import org.jspecify.annotations.NullMarked;
