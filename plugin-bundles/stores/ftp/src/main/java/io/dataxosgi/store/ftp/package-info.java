/** Files on FTP and SFTP servers, and DataX's names for them. */
@NullMarked
package io.dataxosgi.store.ftp;

import org.jspecify.annotations.NullMarked;
