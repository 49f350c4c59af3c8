package io.dataxosgi.format.parquet;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxosgi.kit.format.columnar.JsonText;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** Spells Parquet's lists, maps and groups as JSON, in their standard layouts and in those of older writers. */
final class ParquetJson {
    private final JsonText text = new JsonText();
    private final IdentityHashMap<Type, ParquetLeaf> leaves = new IdentityHashMap<>();
    private final TypedValue leaf = new TypedValue();
    private final ParquetTimes times;

    ParquetJson(ParquetTimes times) {
        this.times = times;
    }

    void spell(Group record, int field, TypedValue value) throws IOException {
        if (record.getFieldRepetitionCount(field) == 0
                && !record.getType().getType(field).isRepetition(Repetition.REPEATED)) {
            value.setNull();
        } else {
            text.spell(out -> field(record, field, out), value);
        }
    }

    private void field(Group group, int field, JsonGenerator out) throws IOException {
        int count = group.getFieldRepetitionCount(field);
        if (group.getType().getType(field).isRepetition(Repetition.REPEATED)) {
            out.writeStartArray();
            for (int index = 0; index < count; index++) {
                one(group, field, index, out);
            }
            out.writeEndArray();
        } else if (count == 0) {
            out.writeNull();
        } else {
            one(group, field, 0, out);
        }
    }

    private void one(Group parent, int field, int index, JsonGenerator out) throws IOException {
        Type type = parent.getType().getType(field);
        if (type.isPrimitive()) {
            JsonText.leaf(leaf(parent, field, index), out);
            return;
        }
        Group group = parent.getGroup(field, index);
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical instanceof ListLogicalTypeAnnotation) {
            list(group, out);
        } else if (logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation) {
            map(group, out);
        } else {
            out.writeStartObject();
            for (int member = 0; member < group.getType().getFieldCount(); member++) {
                out.writeFieldName(group.getType().getFieldName(member));
                field(group, member, out);
            }
            out.writeEndObject();
        }
    }

    /** The rules for two-level lists are those of the format's specification. */
    private void list(Group list, JsonGenerator out) throws IOException {
        Type repeated = list.getType().getType(0);
        if (repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() > 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getType().getName() + "_tuple")) {
            field(list, 0, out);
            return;
        }
        out.writeStartArray();
        for (int index = 0; index < list.getFieldRepetitionCount(0); index++) {
            field(list.getGroup(0, index), 0, out);
        }
        out.writeEndArray();
    }

    private void map(Group map, JsonGenerator out) throws IOException {
        out.writeStartObject();
        for (int index = 0; index < map.getFieldRepetitionCount(0); index++) {
            Group entry = map.getGroup(0, index);
            if (!entry.getType().getType(0).isPrimitive() || entry.getFieldRepetitionCount(0) == 0) {
                throw new DataException(
                        "no JSON", "a key of " + map.getType().getName() + " is not a text or a number");
            }
            JsonText.key(leaf(entry, 0, 0), out);
            if (entry.getType().getFieldCount() > 1) {
                field(entry, 1, out);
            } else {
                out.writeNull();
            }
        }
        out.writeEndObject();
    }

    private TypedValue leaf(Group group, int field, int index) {
        leaf.fault = null;
        leaves.computeIfAbsent(group.getType().getType(field), type -> new ParquetLeaf(type.asPrimitiveType(), times))
                .read(group, field, index, leaf);
        return leaf;
    }
}
