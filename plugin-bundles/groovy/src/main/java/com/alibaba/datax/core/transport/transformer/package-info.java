/** The functions that {@code dx_groovy} scripts know from DataX. Private to this bundle. */
@NullMarked
package com.alibaba.datax.core.transport.transformer;

import org.jspecify.annotations.NullMarked;
