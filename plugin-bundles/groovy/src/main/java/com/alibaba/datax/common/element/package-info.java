/** Rows and values under the names that {@code dx_groovy} scripts know from DataX. Private to this bundle. */
@NullMarked
package com.alibaba.datax.common.element;

import org.jspecify.annotations.NullMarked;
