package io.dataxosgi.spi.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of a parameter's value. As in DataX, a number or a boolean may be written as a string. */
public sealed interface ValueType {
    /** The word for it in JSON Schema, such as {@code integer}, or else {@code any}. */
    default String jsonType() {
        if (this instanceof Text || this instanceof Choice) {
            return "string";
        }
        if (this instanceof Int || this instanceof LongInt) {
            return "integer";
        }
        if (this instanceof Real) {
            return "number";
        }
        if (this instanceof Flag) {
            return "boolean";
        }
        if (this instanceof ListOf) {
            return "array";
        }
        return this instanceof Struct ? "object" : "any";
    }

    /** The members of an object, or of the objects in a list. Empty for any other type. */
    default List<Parameter<?>> members() {
        return this instanceof ListOf list ? list.element().members() : List.of();
    }

    /** A {@code String}. A number or a boolean gives its text. */
    record Text() implements ValueType {}

    /** One of some words, in any case, read as the declared {@code String}. */
    record Choice(List<String> words) implements ValueType {}

    /** An {@code Integer} within inclusive bounds. */
    record Int(int min, int max) implements ValueType {}

    /** A {@code Long} within inclusive bounds. */
    record LongInt(long min, long max) implements ValueType {}

    /** A {@code Double} within inclusive bounds. */
    record Real(double min, double max) implements ValueType {}

    /** A {@code Boolean}. */
    record Flag() implements ValueType {}

    /** Any JSON value, in the form that {@link Config#values} describes. */
    record Json() implements ValueType {}

    /** A {@code List}. A single value stands for a list of one. */
    record ListOf(ValueType element) implements ValueType {}

    /**
     * An object, read as a {@link Config}.
     *
     * @param shorthand the member that a bare string or number in place of the object stands for
     */
    record Struct(List<Parameter<?>> members, @Nullable Parameter<?> shorthand) implements ValueType {}
}
