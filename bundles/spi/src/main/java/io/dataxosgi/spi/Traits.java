package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import java.util.List;
import java.util.Map;

/**
 * What a reader or writer declares of its part in one job. The engine and the plugin on the other side go by this, and
 * never by its name or its parameters. Immutable: a field is set only on a copy that nobody else has yet.
 */
public final class Traits {
    private String product = "";
    private List<String> stores = List.of();
    private String login = "";
    private List<String> columns = List.of();
    private String splitColumn = "";
    private boolean allColumns;
    private boolean byName;
    private boolean targetPerTable;

    private Traits() {}

    /**
     * What a plugin's own parameters say by convention: {@code column} lists its columns, or is {@code "*"} for all,
     * and <code>{table}</code> in any value stands for each of the reader's tables.
     */
    public static Traits of(Config own) {
        Map<String, Object> values = own.values();
        Object column = values.get("column");
        Traits traits = new Traits();
        traits.allColumns = "*".equals(column) || List.of("*").equals(column);
        traits.targetPerTable = values.toString().contains("{table}");
        if (column instanceof List<?> listed) {
            traits.columns = listed.stream().map(Traits::nameOf).toList();
        }
        return traits;
    }

    private static String nameOf(Object column) {
        Object name = column instanceof Map<?, ?> members ? members.get("name") : column;
        return name instanceof String text && !text.equals("*") ? text : "";
    }

    /** A copy with the {@link #product}, the {@link #stores} and the {@link #login}. */
    public Traits withConnection(String product, List<String> stores, String login) {
        Traits copy = copy();
        copy.product = product;
        copy.stores = List.copyOf(stores);
        copy.login = login;
        return copy;
    }

    /** A copy with the {@link #columns}, and whether it {@linkplain #takesAllColumns takes all}. */
    public Traits withColumns(List<String> names, boolean all) {
        Traits copy = copy();
        copy.columns = List.copyOf(names);
        copy.allColumns = all;
        return copy;
    }

    public Traits withSplitColumn(String name) {
        Traits copy = copy();
        copy.splitColumn = name;
        return copy;
    }

    public Traits withMatchByName(boolean matches) {
        Traits copy = copy();
        copy.byName = matches;
        return copy;
    }

    private Traits copy() {
        Traits copy = new Traits();
        copy.product = product;
        copy.stores = stores;
        copy.login = login;
        copy.columns = columns;
        copy.splitColumn = splitColumn;
        copy.allColumns = allColumns;
        copy.byName = byName;
        copy.targetPerTable = targetPerTable;
        return copy;
    }

    /** The kind of database, such as {@code PostgreSQL}, or empty. Two of a kind may pass values that no other takes. */
    public String product() {
        return product;
    }

    /** The databases or files that it connects to, without secrets. Equal texts mean the same store. */
    public List<String> stores() {
        return stores;
    }

    /** Two plugins with the same login mean the same table by the same name. It is opaque, and empty if unknown. */
    public String login() {
        return login;
    }

    /** The names that the job gives its columns, in their order. That of a column without one is empty. */
    public List<String> columns() {
        return columns;
    }

    /** For a reader, the column that divides a table, unquoted, or empty. {@code verify} shows keyless rows by it. */
    public String splitColumn() {
        return splitColumn;
    }

    /** Whether it takes all columns in the order of its source or target, and not those that the job lists. */
    public boolean takesAllColumns() {
        return allColumns;
    }

    /** For a writer, whether each value goes to the column of its name, and not to that at its position. */
    public boolean matchesByName() {
        return byName;
    }

    /** For a writer, whether each of the reader's tables goes to a target of its own. */
    public boolean hasTargetPerTable() {
        return targetPerTable;
    }
}
