package io.dataxosgi.spi.row;

import org.osgi.annotation.versioning.ProviderType;

/** A borrowed run of bytes. Do not change it, or keep it past the next call on the row that gave it. */
@ProviderType
public interface Slice {
    byte[] array();

    int offset();

    int length();
}
