package io.dataxosgi.spi.file;

import io.dataxosgi.spi.row.Schema;
import java.io.OutputStream;
import java.util.List;

/**
 * A file for a format to write.
 *
 * @param name under which it will be published
 * @param columns as {@link FileFormat.Output#columns} settled them
 * @param stream is buffered, and may be closed at the end of each part
 * @param continued whether an earlier part has the start of the file, such as its header
 */
public record OutputFile(String name, List<Schema.Column> columns, OutputStream stream, boolean continued) {}
