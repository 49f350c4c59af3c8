package io.dataxosgi.kit.file;

/**
 * A file to read.
 *
 * @param id by which its source finds it again; it is stored, so it holds no secret
 * @param label its name in messages and watermarks
 * @param stamp changes when the file does; empty for a pipe, which gives its bytes only once
 */
public record SourceFile(String id, String label, long size, String stamp) {
    public boolean isPipe() {
        return stamp.isEmpty();
    }
}
