package io.dataxosgi.plugin.elasticsearch;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.kit.http.Quotes;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One entry of the writer's {@code column}: its mapping, and its values. */
final class TargetField {
    static final Parameter<String> NAME =
            Parameter.text("name", "The field. The name pk means the type id.").orElse("");
    static final Parameter<String> TYPE = Parameter.text(
                    "type", "A type of the mapping; or id, routing, parent or version, which are not stored as fields.")
            .required();
    static final Parameter<List<String>> COMBINE_FIELDS = Parameter.text(
                    "combineFields", "For an id that takes no value of its own: the fields that it is made of.")
            .list()
            .orElse(List.of());
    static final Parameter<String> SEPARATOR = Parameter.text(
                    "combineFieldsValueSeparator", "What stands between those.")
            .orElse("-");
    static final Parameter<String> FORMAT =
            Parameter.text("format", "For a date, the pattern of values that come as text.");
    static final Parameter<String> TIMEZONE = Parameter.text(
            "timezone", "For a date, the zone of that text and of the stored one; by default the job's.");
    static final Parameter<String> SPLITTER = Parameter.text(
                    "splitter", "The regular expression at which the text of an array is cut.")
            .orElse("-,-");
    private static final Parameter<Boolean> ORIGIN =
            flag("origin", "For a date, whether its text is stored as it is, with the format in the mapping.");
    private static final Parameter<String> DST_FORMAT =
            Parameter.text("dstFormat", "With origin, the mapping's format in place of format.");
    private static final Parameter<Boolean> ARRAY =
            flag("array", "Whether the text is cut at splitter, into an array.");
    private static final Parameter<Boolean> DST_ARRAY =
            flag("dstArray", "Whether the items of that array are numbers, if the type is one.");
    private static final Parameter<Boolean> JSON_ARRAY = flag("json_array", "Whether the text is a JSON array.");
    private static final Parameter<Object> OTHER_PARAMS =
            Parameter.json("other_params", "Further members of the field's mapping.");
    private static final List<Parameter<Object>> MAPPED = Stream.of(
                    "analyzer",
                    "norms",
                    "index",
                    "index_options",
                    "doc_values",
                    "ignore_above",
                    "fields",
                    "eager_global_ordinals",
                    "tree",
                    "precision",
                    "dynamic")
            .map(name -> Parameter.json(name, "Goes into the field's mapping."))
            .toList();
    static final Parameter<List<Config>> COLUMN = Parameter.object(
                    "column",
                    "The fields, in the order of a row's values.",
                    Stream.<Parameter<?>>concat(
                                    Stream.of(
                                            NAME,
                                            TYPE,
                                            ARRAY,
                                            DST_ARRAY,
                                            JSON_ARRAY,
                                            COMBINE_FIELDS,
                                            SEPARATOR,
                                            FORMAT,
                                            TIMEZONE,
                                            ORIGIN,
                                            DST_FORMAT,
                                            OTHER_PARAMS),
                                    MAPPED.stream())
                            .toArray(Parameter<?>[]::new))
            .list()
            .required();

    private static final Set<String> METADATA = Set.of("id", "routing", "parent", "version");
    private static final Set<String> WHOLE = Set.of("long", "integer", "short", "byte");
    private static final Set<String> FRACTIONAL = Set.of("double", "float", "half_float", "scaled_float");
    private static final Pattern STRUCTURED =
            Pattern.compile("object|nested|flattened|geo_shape|\\w+_vector|(?!ip_)\\w+_range");

    private final Config entry;
    private final String name;
    private final String type;
    private final Context context;
    private final Optional<ZoneId> zone;
    private final Optional<DatePattern> pattern;
    private final Optional<Pattern> splitter;
    private final boolean structured;
    private final boolean origin;

    /** Throws {@link JobException} for a bad zone or pattern. */
    TargetField(Config writer, Config entry, Context context) {
        this.entry = entry;
        name = entry.get(NAME);
        type = name.equals("pk") ? "id" : entry.get(TYPE).strip().toLowerCase(Locale.ROOT);
        origin = entry.get(ORIGIN);
        structured = entry.get(JSON_ARRAY) || STRUCTURED.matcher(type).matches();
        this.context = context;
        zone = read(entry, TIMEZONE, ZoneId::of).or(context::namedZone);
        pattern = origin || !isDate() ? Optional.empty() : read(entry, FORMAT, context::datePattern);
        splitter = entry.get(ARRAY) ? read(writer, SPLITTER, Pattern::compile) : Optional.empty();
        if (name.isEmpty() && !isMetadata()) {
            throw entry.error(NAME, "is required: name the field");
        }
    }

    static List<TargetField> all(Config writer, Context context) {
        return writer.get(COLUMN).stream()
                .map(entry -> new TargetField(writer, entry, context))
                .toList();
    }

    Config entry() {
        return entry;
    }

    String name() {
        return name;
    }

    String type() {
        return type;
    }

    boolean isNumber() {
        return WHOLE.contains(type) || FRACTIONAL.contains(type);
    }

    boolean isMetadata() {
        return METADATA.contains(type);
    }

    /** Whether it is an id that is made of other fields. */
    boolean isCombined() {
        return type.equals("id") && !entry.get(COMBINE_FIELDS).isEmpty();
    }

    JsonObject mapping() {
        JsonObject mapping = new JsonObject();
        // Version 5 has replaced the type string.
        mapping.addProperty("type", type.equals("string") ? "text" : type);
        MAPPED.forEach(key ->
                entry.find(key).ifPresent(value -> mapping.add(key.name(), ClusterClient.JSON.toJsonTree(value))));
        if (origin) {
            entry.find(DST_FORMAT)
                    .or(() -> entry.find(FORMAT))
                    .ifPresent(format -> mapping.addProperty("format", format));
        }
        if (ClusterClient.JSON.toJsonTree(entry.find(OTHER_PARAMS).orElse("")) instanceof JsonObject more) {
            more.asMap().forEach(mapping::add);
        }
        return mapping;
    }

    /** The value of a cell that is not null. */
    JsonElement value(Row row, int column) {
        if (splitter.isPresent()) {
            JsonArray items = new JsonArray();
            Stream.of(splitter.get().split(row.asString(column)))
                    .forEach(item -> items.add(entry.get(DST_ARRAY) ? item(item) : new JsonPrimitive(item)));
            return items;
        }
        if (structured) {
            return parsed(row.asString(column));
        }
        if (WHOLE.contains(type)) {
            return new JsonPrimitive(row.asLong(column));
        }
        if (FRACTIONAL.contains(type)) {
            // The source keeps every digit that it is given.
            return new JsonPrimitive(row.asDecimal(column));
        }
        if (type.equals("boolean")) {
            return new JsonPrimitive(row.asBoolean(column));
        }
        if (type.equals("binary") && row.kind(column) == Kind.BYTES) {
            return new JsonPrimitive(Base64.getEncoder().encodeToString(row.asBytes(column)));
        }
        return new JsonPrimitive(isDate() && !origin ? date(row, column) : row.asString(column));
    }

    private boolean isDate() {
        return type.equals("date") || type.equals("date_nanos");
    }

    private String date(Row row, int column) {
        Kind kind = row.kind(column);
        if (kind == Kind.DATE || kind == Kind.DATE_TIME || kind == Kind.INSTANT) {
            return spelled(
                    kind == Kind.INSTANT || context.namedZone().isPresent()
                            ? row.asInstant(column)
                            : placed(row.asDateTime(column)));
        }
        if (pattern.isEmpty()) {
            return row.asString(column);
        }
        Temporal parsed = pattern.get().parse(row.asString(column));
        return spelled(parsed instanceof LocalDateTime local ? placed(local) : (Instant) parsed);
    }

    private Instant placed(LocalDateTime local) {
        List<ZoneOffset> offsets = zone.orElseGet(context::zone).getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new DataException("no single instant", "the clocks of the column's zone skip or repeat " + local);
        }
        return local.toInstant(offsets.get(0));
    }

    /** Fails if the values of a source's column need a time zone that neither the field nor the job names. */
    void checkZone(Schema.Column source) {
        if (isDate() && !origin && zone.isEmpty()) {
            context.checkZone(source, Kind.INSTANT, "the field " + name);
        }
    }

    /** The server reads no seconds in an offset, which zones had before about 1900. */
    private String spelled(Instant instant) {
        ZoneOffset offset = zone.orElse(ZoneOffset.UTC).getRules().getOffset(instant);
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                instant.atOffset(offset.getTotalSeconds() % 60 == 0 ? offset : ZoneOffset.UTC));
    }

    private JsonElement item(String text) {
        if (!isNumber()) {
            return new JsonPrimitive(text);
        }
        try {
            return new JsonPrimitive(
                    FRACTIONAL.contains(type) ? new BigDecimal(text.strip()) : Long.valueOf(text.strip()));
        } catch (NumberFormatException e) {
            throw new DataException("an item is not of the type " + type, "check splitter");
        }
    }

    private static JsonElement parsed(String text) {
        try {
            return Objects.requireNonNullElse(
                    ClusterClient.JSON.fromJson(Quotes.doubled(text), JsonElement.class), JsonNull.INSTANCE);
        } catch (JsonParseException e) {
            throw new DataException("not JSON", "");
        }
    }

    private static <T> Optional<T> read(Config config, Parameter<String> parameter, Function<String, T> parser) {
        try {
            return config.find(parameter).filter(text -> !text.isEmpty()).map(parser);
        } catch (IllegalArgumentException | DateTimeException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw config.error(parameter, "cannot be read: " + cause, e);
        }
    }

    private static Parameter<Boolean> flag(String name, String description) {
        return Parameter.flag(name, description).orElse(false);
    }
}
