/** The exception that {@code dx_groovy} scripts know from DataX. Private to this bundle. */
@NullMarked
package com.alibaba.datax.common.exception;

import org.jspecify.annotations.NullMarked;
