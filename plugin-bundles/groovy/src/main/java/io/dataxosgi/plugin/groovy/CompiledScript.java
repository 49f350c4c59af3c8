package io.dataxosgi.plugin.groovy;

import com.alibaba.datax.common.element.Record;
import org.jspecify.annotations.Nullable;

/** What a script is compiled to. It is public because scripts have a class loader of their own. */
public interface CompiledScript {
    /** Gives the row to pass on, or null to drop it. */
    @Nullable
    Record evaluate(Record record) throws Exception;
}
