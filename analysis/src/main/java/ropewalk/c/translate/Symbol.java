package ropewalk.c.translate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** What a name stands for. */
final class Symbol {
    enum Kind {
        OBJECT,
        TYPE
    }

    final String name;
    final Kind kind;
    final Declaration.Scope scope;
    final Span span;
    CType type;

    /** Null unless it is a number or an array of numbers. */
    @Nullable
    Variable variable;

    /** The value of an enumerator or of a constant integer. */
    Operand.@Nullable Value constant;

    List<Expr> initial = List.of();
    boolean readOnly;

    /** Whether a pointer that has another name may lead to it. */
    boolean escapes;

    Symbol(String name, Kind kind, CType type, Declaration.Scope scope, Span span) {
        this.name = name;
        this.kind = kind;
        this.type = type;
        this.scope = scope;
        this.span = span;
        if (kind == Kind.OBJECT && type.base() instanceof Arithmetic element) {
            int rank = type.layers().size();
            variable = new Variable(name, rank == 0 ? element.type() : new Type.Dense(element.type(), rank));
        }
    }

    Variable variable() {
        if (variable == null) {
            String what = type.base() instanceof CType.Foreign foreign ? foreign.description() : "a function";
            throw new NotNumerical("a use of " + name + ", whose type involves " + what);
        }
        return variable;
    }

    Arithmetic element() {
        return (Arithmetic) type.base();
    }

    /** Whether it is a pointer that may lead to what other names lead to. */
    boolean mayOverlap() {
        return type.hasRowPointers()
                || (type instanceof CType.Indexed top && top.pointer() && (escapes || !top.restrict()));
    }

    /** Whether code in other functions can reach it. */
    boolean isReachable() {
        return escapes || scope == Declaration.Scope.GLOBAL || type.isPointer() || type.hasRowPointers();
    }

    Declaration declaration() {
        Declaration.Sharing own = escapes ? Declaration.Sharing.TARGET : Declaration.Sharing.NONE;
        return new Declaration(
                variable(),
                element().storage(),
                type.layers().stream()
                        .map(layer -> new Declaration.Dimension(Expr.Constant.of(0), layer.extent()))
                        .toList(),
                type.hasRowPointers() ? Declaration.Order.ROW_POINTERS : Declaration.Order.ROW_MAJOR,
                scope,
                mayOverlap() ? Declaration.Sharing.POINTER : own,
                initial,
                span);
    }
}
