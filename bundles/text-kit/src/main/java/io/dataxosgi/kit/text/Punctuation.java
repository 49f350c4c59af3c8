package io.dataxosgi.kit.text;

/** What a writer puts between and in place of values. */
record Punctuation(String delimiter, String lineEnd, String nullFormat) {}
