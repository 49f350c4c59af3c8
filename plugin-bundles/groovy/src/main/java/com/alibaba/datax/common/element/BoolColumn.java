package com.alibaba.datax.common.element;

import io.dataxosgi.plugin.groovy.rules.JobRules;
import io.dataxosgi.spi.row.Row;
import org.jspecify.annotations.Nullable;

/** True or false. */
public final class BoolColumn extends Column {
    public BoolColumn() {
        super(Type.BOOL, null);
    }

    public BoolColumn(@Nullable Boolean truth) {
        super(Type.BOOL, truth);
    }

    public BoolColumn(@Nullable String text) {
        super(Type.BOOL, JobRules.convert(text, Row::asBoolean));
    }
}
