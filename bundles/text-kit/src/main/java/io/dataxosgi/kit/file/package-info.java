/** What the file connectors share. A connector joins a store ({@link io.dataxosgi.kit.file.Source}, {@link
 * io.dataxosgi.kit.file.Folder}) and a format in a {@link io.dataxosgi.kit.file.SourceReader} and a {@link
 * io.dataxosgi.kit.file.FolderWriter}, which do the splitting, staging and publishing. */
@NullMarked
package io.dataxosgi.kit.file;

import org.jspecify.annotations.NullMarked;
