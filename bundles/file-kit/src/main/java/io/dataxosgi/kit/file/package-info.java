/**
 * The one reader and the one writer of files, which work with any store and any format. They find, divide, stage and
 * publish. A plugin extends {@link io.dataxosgi.kit.file.AbstractFileReader} or {@link
 * io.dataxosgi.kit.file.AbstractFileWriter}, and only says what its keys mean.
 */
@NullMarked
package io.dataxosgi.kit.file;

import org.jspecify.annotations.NullMarked;
