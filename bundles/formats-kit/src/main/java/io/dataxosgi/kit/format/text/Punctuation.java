package io.dataxosgi.kit.format.text;

/** What a writer puts between and in place of values. */
public record Punctuation(String delimiter, String lineEnd, String nullFormat) {}
