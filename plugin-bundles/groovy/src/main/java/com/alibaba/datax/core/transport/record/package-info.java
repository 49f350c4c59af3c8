/** The record that {@code dx_groovy} scripts can create, under its name in DataX. Private to this bundle. */
@NullMarked
package com.alibaba.datax.core.transport.record;

import org.jspecify.annotations.NullMarked;
