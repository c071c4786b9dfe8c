package ropewalk.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A type as FIBRE sees it. A recursive type is among its own parts, so types are compared by identity. */
public final class FibreType {
    public enum Form {
        BOOLEAN(Kind.BOOLEAN),
        CHARACTER(Kind.CHARACTER),
        INTEGER(Kind.INTEGER),
        REAL(Kind.REAL),
        DOUBLE_REAL(Kind.DOUBLE),
        NULL(Kind.BOOLEAN),
        ARRAY(Kind.COUNTED),
        STREAM(Kind.COUNTED),
        RECORD(Kind.COUNTED),
        UNION(Kind.COUNTED);

        private final Kind kind;

        Form(Kind kind) {
            this.kind = kind;
        }
    }

    /** A parameter, a field of a record, a tag of a union, or the nameless element of an array. */
    public record Part(String name, FibreType type) {}

    private final Form form;
    private final List<Part> parts = new ArrayList<>();

    FibreType(Form form) {
        this.form = form;
    }

    void add(Part part) {
        parts.add(part);
    }

    public Form form() {
        return form;
    }

    /** How an array stores values of this type. */
    public Kind kind() {
        return form.kind;
    }

    public List<Part> parts() {
        return Collections.unmodifiableList(parts);
    }

    public FibreType part(int index) {
        return parts.get(index).type();
    }

    /** The element type of an array or stream. */
    public FibreType element() {
        return part(0);
    }

    public boolean isScalar() {
        return form.kind != Kind.COUNTED;
    }

    public boolean isSequence() {
        return form == Form.ARRAY || form == Form.STREAM;
    }

    /** The type in SISAL's words, leaving out the insides of records and unions. */
    @Override
    public String toString() {
        return text(new ArrayList<>());
    }

    private String text(List<FibreType> enclosing) {
        String word = form.name().toLowerCase(Locale.ROOT);
        if (!isSequence() || enclosing.contains(this)) {
            return word;
        }
        enclosing.add(this);
        return word + "[" + element().text(enclosing) + "]";
    }
}
