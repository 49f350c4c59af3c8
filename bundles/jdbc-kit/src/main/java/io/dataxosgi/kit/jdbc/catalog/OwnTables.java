package io.dataxosgi.kit.jdbc.catalog;

import java.util.regex.Pattern;

/** The tables that writers keep beside those of the user. */
public final class OwnTables {
    private static final Pattern NAMES = Pattern.compile(
            "(?i)datax_ledger|datax_mirror|datax_stage_\\p{XDigit}{16}_\\d+|datax_migration_\\p{XDigit}{16}");

    private OwnTables() {}

    public static boolean isOwn(String name) {
        return NAMES.matcher(name).matches();
    }
}
