package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CParser.InitDeclaratorContext;
import ropewalk.c.syntax.CParser.InitialiserContext;
import ropewalk.c.syntax.CParser.SpecifierContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Declares variables, types and functions, and gives variables their first values. */
final class Declarations {
    private final Context context;
    private final Types types;
    private final Set<String> addressed;

    /** @param addressed the names whose addresses are taken, anywhere in their scope */
    Declarations(Context context, Set<String> addressed) {
        this.context = context;
        this.types = new Types(context);
        this.addressed = addressed;
    }

    void declare(List<SpecifierContext> specifiers, List<InitDeclaratorContext> declarators, Span span) {
        Types.Specified specified = types.specified(specifiers);
        for (InitDeclaratorContext declarator : declarators) {
            Types.Declared declared = types.declared(specified.type(), declarator.declarator());
            Token name = declared.name();
            if (name == null) {
                context.problems.error(Word.span(declarator), "this declaration needs a name");
            } else {
                declare(specified, name, declared.type(), declarator.initialiser(), span);
            }
        }
    }

    private void declare(
            Types.Specified specified, Token name, CType type, @Nullable InitialiserContext initialiser, Span span) {
        Symbols symbols = context.symbols;
        List<String> words = specified.words();
        boolean typedef = words.contains("typedef");
        boolean linked =
                !typedef && (symbols.atFileLevel() || words.contains("extern") || type instanceof CType.Function);
        boolean lasting = linked || words.contains("static");
        Symbol symbol = new Symbol(
                name.getText(),
                typedef ? Symbol.Kind.TYPE : Symbol.Kind.OBJECT,
                type,
                lasting ? Declaration.Scope.GLOBAL : Declaration.Scope.LOCAL,
                Word.originOf(name).own());
        Symbol earlier = linked ? symbols.findInFile(symbol.name) : symbols.findHere(symbol.name);
        if (earlier != null && linked && agree(earlier, symbol)) {
            boolean saysMore = type instanceof CType.Function function
                    ? function.fixed()
                    : type instanceof CType.Indexed array && array.extent() != null;
            earlier.type = saysMore ? type : earlier.type;
            symbol = earlier;
        } else if (earlier != null && !(typedef && earlier.kind == Symbol.Kind.TYPE)) {
            context.problems.error(symbol.span, symbol.name + " is already declared, at " + earlier.span.position());
        } else {
            symbol.escapes =
                    !type.isPointer() && (addressed.contains(symbol.name) || (linked && !words.contains("static")));
            symbol.readOnly = specified.readOnly() && type instanceof Arithmetic;
        }
        symbols.bind(symbol);
        if (linked) {
            symbols.bindInFile(symbol);
        }
        if (!lasting && symbol.variable != null) {
            context.add(new Step.Declare(symbol.variable, span));
        }
        symbols.keep(symbol);
        if (initialiser != null) {
            initialise(symbol, initialiser, span);
        } else if (!lasting
                && !typedef
                && type instanceof CType.Indexed array
                && !array.pointer()
                && array.extent() == null
                && symbol.variable != null) {
            context.problems.error(symbol.span, "the array " + symbol.name + " needs a size");
        }
    }

    static boolean agree(Symbol earlier, Symbol later) {
        if (earlier.type instanceof CType.Function one && later.type instanceof CType.Function other) {
            return shape(one.result()).equals(shape(other.result()))
                    && (!one.fixed() || !other.fixed() || shapes(one).equals(shapes(other)));
        }
        return earlier.kind == Symbol.Kind.OBJECT
                && earlier.constant == null
                && shape(earlier.type).equals(shape(later.type));
    }

    private static List<List<Object>> shapes(CType.Function function) {
        return function.parameters().stream()
                .map(parameter -> shape(parameter.type))
                .toList();
    }

    /** What two declarations of one thing must share. */
    private static List<Object> shape(CType type) {
        return type.base() instanceof Arithmetic element
                ? List.of(element.storage(), type.layers().size())
                : List.of();
    }

    private void initialise(Symbol symbol, InitialiserContext initialiser, Span span) {
        Opaques opaques = new Opaques(context);
        boolean lasting = symbol.scope == Declaration.Scope.GLOBAL;
        try {
            Variable variable = symbol.variable();
            if (symbol.type.isPointer() || symbol.type.hasRowPointers()) {
                throw new NotNumerical("an assignment to the pointer " + variable.name());
            }
            Initialiser positions = new Initialiser(context, symbol.type, initialiser);
            if (symbol.type instanceof CType.Indexed array && array.extent() == null) {
                symbol.type =
                        new CType.Indexed(array.element(), Expr.Constant.of((int) positions.rows()), false, false);
            }
            context.addAll(context.collect(() -> {
                if (lasting) {
                    symbol.initial = constants(symbol, positions);
                } else {
                    assign(symbol, positions, span);
                }
            }));
        } catch (NotNumerical e) {
            if (lasting) {
                // The file's own compiler sets it before anything runs, so only the addresses in it matter here.
                context.collect(() -> opaques.add(e, initialiser, span, Set.of()));
                if (symbol.variable != null && !symbol.type.isPointer() && !symbol.type.hasRowPointers()) {
                    context.symbols.bind(new Symbol(
                            symbol.name, symbol.kind, new CType.Foreign(e.phrase()), symbol.scope, symbol.span));
                }
            } else {
                opaques.add(e, initialiser, span, symbol.variable == null ? Set.of() : Set.of(symbol.variable));
            }
        }
    }

    private List<Expr> constants(Symbol symbol, Initialiser positions) {
        List<Expr> initial = new ArrayList<>();
        positions.values().forEach((position, term) -> {
            Value value = Conversions.convert(new Expressions(context).value(term), symbol.element());
            Expr constant = context.macros.substituted(value.expr());
            if (!Trees.free(constant).isEmpty() || Steps.invokes(constant)) {
                throw new NotNumerical("a first value that is not constant");
            }
            initial.addAll(Collections.nCopies((int) (position - initial.size()), Exprs.number(constant.type(), 0)));
            initial.add(constant);
            remember(symbol, value);
        });
        return List.copyOf(initial);
    }

    private void assign(Symbol symbol, Initialiser positions, Span span) {
        Variable variable = symbol.variable();
        Arithmetic element = symbol.element();
        List<CType.Indexed> layers = symbol.type.layers();
        long cells = layers.stream()
                .mapToLong(layer -> Exprs.valueOf(context.macros.folded(Objects.requireNonNull(layer.extent())))
                        .orElseThrow())
                .reduce(1, (a, b) -> a * b);
        if (positions.values().size() < cells) {
            clear(symbol, new ArrayList<>(), span);
        }
        positions.values().forEach((position, term) -> {
            Value value = new Expressions(context).value(term);
            context.add(new Step.Assign(
                    Cells.of(variable, positions.subscripts(position), span),
                    Conversions.stored(value, element),
                    span));
            remember(symbol, Conversions.convert(value, element));
        });
    }

    private void clear(Symbol symbol, List<Expr> counters, Span span) {
        List<CType.Indexed> layers = symbol.type.layers();
        if (counters.size() == layers.size()) {
            Expr zero = Exprs.number(symbol.element().type(), 0);
            context.add(new Step.Assign(Cells.of(symbol.variable(), counters, span), zero, span));
            return;
        }
        Expr last = Exprs.add(
                Exprs.cast(Objects.requireNonNull(layers.get(counters.size()).extent()), Type.Scalar.INTEGER), -1);
        Variable counter = context.prepare(() -> context.temporary("cell", Arithmetic.INT, span))
                .result();
        counters.add(counter);
        List<Step> body = context.collect(() -> clear(symbol, counters, span));
        context.add(new Step.Count(
                counter, Expr.Constant.of(0), last, Expr.Constant.of(1), Step.Direction.UP, true, body, span));
    }

    /** A constant integer stands for its value, so that it can be a stride. */
    private void remember(Symbol symbol, Value value) {
        if (symbol.readOnly && Exprs.isIntegral(value.expr().type()) && context.macros.isConstant(value.expr())) {
            symbol.constant = value;
        }
    }
}
