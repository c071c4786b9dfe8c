package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.CParser;
import ropewalk.c.syntax.CParser.ArraySuffixContext;
import ropewalk.c.syntax.CParser.DeclaratorContext;
import ropewalk.c.syntax.CParser.DirectContext;
import ropewalk.c.syntax.CParser.EnumerationContext;
import ropewalk.c.syntax.CParser.EnumeratorContext;
import ropewalk.c.syntax.CParser.FunctionSuffixContext;
import ropewalk.c.syntax.CParser.PointerContext;
import ropewalk.c.syntax.CParser.SpecifierContext;
import ropewalk.c.syntax.CParser.SuffixContext;
import ropewalk.c.syntax.CParser.TypeNameContext;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.parsing.ParseTrees;
import ropewalk.procedure.Declaration;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Reads types from specifiers and declarators. */
final class Types {
    private final Context context;

    /** @param words the keywords among the specifiers */
    record Specified(CType type, List<String> words, boolean readOnly) {}

    /** @param name null in an abstract declarator */
    record Declared(@Nullable Token name, CType type) {}

    Types(Context context) {
        this.context = context;
    }

    CType of(TypeNameContext typeName) {
        return declared(specified(typeName.specifier()).type(), typeName.declarator())
                .type();
    }

    Specified specified(List<SpecifierContext> specifiers) {
        List<String> words = new ArrayList<>();
        CType named = null;
        CType unusual = null;
        boolean readOnly = false;
        for (SpecifierContext specifier : specifiers) {
            if (specifier.structure() != null) {
                ParseTrees.all(specifier, EnumerationContext.class).forEach(this::enumeration);
                named = new CType.Foreign("a " + specifier.getStart().getText());
            } else if (specifier.enumeration() != null) {
                named = enumeration(specifier.enumeration());
            } else if (specifier.word == null) {
                named = new CType.Foreign("typeof");
            } else {
                switch (specifier.word.getType()) {
                    case CParser.TYPE_NAME -> named = typedef(specifier.word);
                    case CParser.VECTOR -> unusual = new CType.Foreign("a vector");
                    case CLexer.VOLATILE -> unusual = new CType.Foreign(specifier.word.getText());
                    case CLexer.CONST -> readOnly = true;
                    default -> words.add(specifier.word.getText());
                }
            }
        }
        return new Specified(unusual != null ? unusual : named != null ? named : basic(words), words, readOnly);
    }

    private static CType basic(List<String> words) {
        boolean unsigned = words.contains("unsigned");
        if (words.contains("_Complex") || words.contains("_Imaginary")) {
            return new CType.Foreign("a complex number");
        } else if (words.contains("__int128")) {
            return new CType.Foreign("__int128");
        } else if (words.contains("void")) {
            return CType.Foreign.VOID;
        } else if (words.contains("double")) {
            return words.contains("long") ? new CType.Foreign("long double") : Arithmetic.DOUBLE;
        } else if (words.contains("float")) {
            return Arithmetic.FLOAT;
        } else if (words.contains("_Bool")) {
            return Arithmetic.BOOL;
        } else if (words.contains("__size_t")) {
            return Arithmetic.SIZE;
        } else if (words.contains("char")) {
            return unsigned ? Arithmetic.UNSIGNED_CHAR : Arithmetic.CHAR;
        } else if (words.contains("short")) {
            return unsigned ? Arithmetic.UNSIGNED_SHORT : Arithmetic.SHORT;
        } else if (words.contains("long")) {
            return unsigned ? Arithmetic.UNSIGNED_LONG : Arithmetic.LONG;
        }
        return unsigned ? Arithmetic.UNSIGNED : Arithmetic.INT;
    }

    private CType typedef(Token name) {
        Symbol symbol = context.symbols.find(name.getText());
        if (symbol != null && symbol.kind == Symbol.Kind.TYPE) {
            return symbol.type;
        } else if (context.text.unread().isEmpty()) {
            context.problems.error(
                    Word.originOf(name).own(), name.getText() + " is not a type; is a typedef or an #include missing?");
        }
        return new CType.Foreign(name.getText());
    }

    /** Declares the enumerators. Like GCC, takes an enumeration to be unsigned unless one of them is negative. */
    private CType enumeration(EnumerationContext enumeration) {
        String tag =
                "enum " + (enumeration.NAME() == null ? "" : enumeration.NAME().getText());
        if (enumeration.enumerators() == null) {
            Symbol known = context.symbols.find(tag);
            return known == null ? new CType.Foreign(tag) : known.type;
        }
        CType type = Arithmetic.UNSIGNED;
        OptionalLong next = OptionalLong.of(0);
        for (EnumeratorContext enumerator : enumeration.enumerators().enumerator()) {
            next = enumerator.term() == null ? next : new Expressions(context).constant(enumerator.term());
            boolean known = next.isPresent() && next.getAsLong() == (int) next.getAsLong();
            CType own = known ? Arithmetic.INT : new CType.Foreign("an enumerator of unknown value");
            Symbol symbol = new Symbol(
                    enumerator.NAME().getText(),
                    Symbol.Kind.OBJECT,
                    own,
                    Declaration.Scope.GLOBAL,
                    Word.span(enumerator));
            if (known) {
                symbol.constant = new Value(Expr.Constant.of((int) next.getAsLong()), Arithmetic.INT);
                symbol.readOnly = true;
                type = next.getAsLong() < 0 && type == Arithmetic.UNSIGNED ? Arithmetic.INT : type;
                next = OptionalLong.of(next.getAsLong() + 1);
            } else {
                type = own;
            }
            context.symbols.bind(symbol);
        }
        context.symbols.bind(new Symbol(tag, Symbol.Kind.TYPE, type, Declaration.Scope.GLOBAL, Word.span(enumeration)));
        return type;
    }

    Declared declared(CType base, @Nullable DeclaratorContext declarator) {
        if (declarator == null) {
            return new Declared(null, base);
        }
        CType type = declarator.VECTOR() == null ? base : new CType.Foreign("a vector");
        for (PointerContext pointer : declarator.pointer()) {
            type = new CType.Indexed(type, null, true, !pointer.RESTRICT().isEmpty());
        }
        DirectContext direct = declarator.direct();
        if (direct == null) {
            return new Declared(null, type);
        }
        List<SuffixContext> suffixes = direct.suffix();
        if (suffixes.size() + type.layers().size() > Limits.BRACKETS) {
            throw new CompileError(Word.span(declarator), "this type has more than " + Limits.BRACKETS + " levels");
        }
        for (int i = suffixes.size() - 1; i >= 0; i--) {
            type = suffixes.get(i) instanceof ArraySuffixContext array
                    ? array(type, array)
                    : function(type, (FunctionSuffixContext) suffixes.get(i));
        }
        return direct.NAME() == null
                ? declared(type, direct.declarator())
                : new Declared(direct.NAME().getSymbol(), type);
    }

    private CType array(CType element, ArraySuffixContext suffix) {
        Expr extent = null;
        if (suffix.term() != null) {
            try {
                Context.Prepared<Value> size = context.prepare(() -> new Expressions(context).value(suffix.term()));
                if (size.result().type().isFloating()) {
                    throw context.problems.refuse(Word.span(suffix.term()), "the size of an array must be an integer");
                }
                context.addAll(size.steps());
                extent = Conversions.index(size.result());
                if (Exprs.valueOf(extent).orElse(0) < 0) {
                    context.problems.error(Word.span(suffix.term()), "the size of an array cannot be negative");
                }
            } catch (NotNumerical e) {
                new Opaques(context).add(e, suffix.term(), Word.outerSpan(suffix), Set.of());
                return new CType.Indexed(new CType.Foreign("an extent that is not numerical"), null, false, false);
            }
        }
        return new CType.Indexed(element, extent, false, !suffix.RESTRICT().isEmpty());
    }

    private CType function(CType result, FunctionSuffixContext suffix) {
        // Steps that the extents of a prototype would need never run.
        List<Symbol> parameters = context.prepare(() -> context.symbols.inScope(() -> suffix.parameter().stream()
                        .map(parameter -> {
                            Specified specified = specified(parameter.specifier());
                            return parameter(declared(specified.type(), parameter.declarator()), parameter);
                        })
                        .filter(parameter -> !parameter.type.equals(CType.Foreign.VOID))
                        .toList()))
                .result();
        boolean variadic = suffix.ELLIPSIS() != null;
        return new CType.Function(
                result, parameters, !variadic && !suffix.parameter().isEmpty());
    }

    /** Binds a parameter in the present scope. */
    Symbol parameter(Declared declared, ParserRuleContext phrase) {
        CType type = declared.type() instanceof CType.Indexed array
                ? new CType.Indexed(array.element(), array.extent(), true, array.restrict())
                : declared.type();
        Token name = declared.name();
        Symbol symbol = new Symbol(
                name == null ? "unnamed" : name.getText(),
                Symbol.Kind.OBJECT,
                type,
                type.isPointer() ? Declaration.Scope.REFERENCE : Declaration.Scope.PARAMETER,
                name == null ? Word.span(phrase) : Word.originOf(name).own());
        if (name != null) {
            if (context.symbols.findHere(symbol.name) != null) {
                context.problems.error(symbol.span, "there are two parameters named " + symbol.name);
            }
            context.symbols.bind(symbol);
        }
        return symbol;
    }

    /** The size in bytes. */
    Value size(CType type, Span span) {
        if (type instanceof Arithmetic number) {
            return new Value(Exprs.constant(Type.Scalar.LONG, number.storage().bytes()), Arithmetic.SIZE);
        } else if (type instanceof CType.Indexed array
                && !array.pointer()
                && array.extent() != null
                && context.macros.isConstant(array.extent())) {
            Value extent = new Value(Exprs.cast(array.extent(), Type.Scalar.LONG), Arithmetic.SIZE);
            return context.operators.binary("*", extent, size(array.element(), span), span);
        }
        throw new NotNumerical("the size of a pointer, a struct or an array of variable length");
    }
}
