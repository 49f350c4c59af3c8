package com.alibaba.datax.common.element;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row, as a script sees it. Columns count from 0. */
@SuppressWarnings("JavaLangClash") // Scripts use this name.
public interface Record {
    void addColumn(@Nullable Column column);

    /** Setting past the end pads with nulls. */
    void setColumn(int index, @Nullable Column column);

    /** Null past the end. */
    @Nullable
    Column getColumn(int index);

    int getColumnNumber();

    int getByteSize();

    /** DataX's estimate. */
    default int getMemorySize() {
        return 80 + 24 * getColumnNumber() + getByteSize();
    }

    /** Labels that last until the script returns. */
    @Nullable
    Map<String, String> getMeta();

    void setMeta(@Nullable Map<String, String> meta);
}
