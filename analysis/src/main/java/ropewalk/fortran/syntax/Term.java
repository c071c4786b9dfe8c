package ropewalk.fortran.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;

/** An expression or an item of a list, before its names have meanings. */
public sealed interface Term {
    Span span();

    record Numeral(String text, Span span) implements Term {}

    record Logical(boolean value, Span span) implements Term {}

    record Text(String value, Span span) implements Term {}

    record Name(String name, Span span) implements Term {}

    /** An element, a section, a substring or a call. */
    record Applied(Name name, List<Term> arguments, Span span) implements Term {}

    record Unary(String operator, Term operand, Span span) implements Term {}

    record Binary(String operator, Term left, Term right, Span span) implements Term {}

    /** Parentheses: around one expression, the parts of a complex number, or an implied DO. */
    record Group(List<Term> items, Span span) implements Term {}

    record Constructor(List<Term> items, Span span) implements Term {}

    record Range(
            @Nullable Term first,
            @Nullable Term last,
            @Nullable Term stride,
            Span span) implements Term {}

    /** {@code name = value}. */
    record Named(Name name, Term value, Span span) implements Term {}

    /** An assumed size, the default unit or format, or an alternate return. */
    record Star(Span span) implements Term {}

    /** What has no counterpart in the loop IR, named by a noun phrase. */
    record Other(String cause, Span span) implements Term {}
}
