package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Term;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Step;
import ropewalk.procedure.Storage;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** One call of an intrinsic function: an inquiry, a reduction of an array, or one of the {@link Elementals}. */
final class Intrinsics {
    private static final Set<String> NAMES =
            Set.of(("kind huge tiny epsilon selected_real_kind selected_int_kind size lbound ubound"
                            + " sum product maxval minval any all count dot_product transpose int nint floor ceiling real")
                    .split(" "));
    private static final Expr ZERO = Expr.Constant.of(0);

    private final Expressions expressions;
    private final Term.Applied call;
    private final String name;
    private final Span span;

    Intrinsics(Expressions expressions, Term.Applied call) {
        this.expressions = expressions;
        this.call = call;
        this.name = call.name().name();
        this.span = call.span();
    }

    static boolean isKnown(String name) {
        return NAMES.contains(name) || Elementals.isKnown(name);
    }

    /** Empty if the name is not that of an intrinsic that Ropewalk knows. */
    Optional<Value> value() {
        return switch (name) {
            case "kind", "huge", "tiny", "epsilon" -> Optional.of(Value.of(inquiry()));
            case "selected_real_kind" -> {
                Map<String, Term> given = arguments("p", "r", "radix");
                yield integer(Kinds.selectedReal(wholeOrZero(given, "p"), wholeOrZero(given, "r")));
            }
            case "selected_int_kind" -> integer(Kinds.selectedInteger(wholeOrZero(arguments("r"), "r")));
            case "size", "lbound", "ubound" -> Optional.of(Value.of(measure()));
            case "sum", "product", "maxval", "minval", "any", "all", "count" -> Optional.of(reduction());
            case "dot_product" -> Optional.of(dotProduct());
            case "transpose" -> {
                Value matrix = array(required(arguments("matrix"), "matrix"), 2);
                yield Optional.of(new Value(
                        List.of(matrix.shape().get(1), matrix.shape().get(0)),
                        matrix.at(List.of(Value.POSITIONS.get(1), Value.POSITIONS.get(0)))));
            }
            case "int", "nint", "floor", "ceiling", "real" -> Optional.of(conversion());
            default -> Elementals.isKnown(name) ? Optional.of(elemental()) : Optional.empty();
        };
    }

    private static Optional<Value> integer(int value) {
        return Optional.of(Value.of(Expr.Constant.of(value)));
    }

    private Map<String, Term> arguments(String... names) {
        return Calls.byName(List.of(names), call.arguments(), name, span);
    }

    private Term required(Map<String, Term> given, String key) {
        Term term = given.get(key);
        if (term == null) {
            throw new CompileError(span, name + " needs an argument for " + key);
        }
        return term;
    }

    private long wholeOrZero(Map<String, Term> given, String key) {
        return given.containsKey(key) ? expressions.whole(required(given, key)) : 0;
    }

    private Type resultType(Map<String, Term> given, Keyword base) {
        return Kinds.storage(base, given.containsKey("kind") ? wholeOrZero(given, "kind") : 4)
                .type();
    }

    /** An array of the given rank, or of any if that is 0. */
    private Value array(Term term, int rank) {
        Value value = expressions.value(term);
        if (value.rank() == 0 || (rank > 0 && value.rank() != rank)) {
            throw new CompileError(term.span(), name + " needs an array" + (rank > 0 ? " of rank " + rank : ""));
        }
        return value;
    }

    private Expr inquiry() {
        Term term = required(arguments("x"), "x");
        Storage storage =
                new Calls(expressions).storage(term, expressions.value(term).type());
        return Kinds.inquire(name, storage)
                .orElseThrow(() -> new CompileError(span, name + " does not apply to this type"));
    }

    private Expr measure() {
        Map<String, Term> given = arguments("array", "dim", "kind");
        Term term = required(given, "array");
        List<Expr> shape = array(term, 0).shape();
        Optional<Entity> entity = term instanceof Term.Name whole ? expressions.entity(whole) : Optional.empty();
        List<Variable> descriptor = entity.map(
                        array -> expressions.variables.layout(array).descriptor())
                .orElse(List.of());
        List<Expr> sizes = shape.stream()
                .map(extent -> descriptor.contains(extent) ? extent : Exprs.maximum(extent, ZERO))
                .toList();
        Type type = resultType(given, Keyword.INTEGER);
        if (!given.containsKey("dim")) {
            if (!name.equals("size")) {
                throw new Unanalysable(name + " of all dimensions at once");
            }
            return sizes.stream()
                    .map(size -> Exprs.cast(size, type))
                    .reduce(Exprs::multiply)
                    .orElseThrow();
        }
        long dimension = wholeOrZero(given, "dim");
        if (dimension < 1 || dimension > shape.size()) {
            throw new CompileError(span, "this array has no dimension " + dimension);
        }
        int k = (int) dimension - 1;
        Expr low = entity.map(
                        array -> new Sections(expressions).bounds(array).get(k).low())
                .orElse(Expr.Constant.of(1));
        return Exprs.cast(
                switch (name) {
                    case "size" -> sizes.get(k);
                    case "lbound" -> low;
                    default -> Exprs.add(Exprs.add(sizes.get(k), low), -1);
                },
                type);
    }

    private Value reduction() {
        if (call.arguments().size() != 1 || call.arguments().get(0) instanceof Term.Named) {
            throw new Unanalysable(name + " along a dimension or under a mask");
        }
        Value terms = array(call.arguments().get(0), 0);
        Expr term = terms.element();
        return switch (name) {
            case "any" -> fold(terms, Exprs.FALSE, ".or.");
            case "all" -> fold(terms, Exprs.TRUE, ".and.");
            case "count" -> {
                Expr counted = Exprs.choose(Operators.logical(term, span), Expr.Constant.of(1), ZERO);
                yield fold(new Value(terms.shape(), counted), ZERO, "+");
            }
            case "sum" -> fold(terms, Exprs.number(terms.type(), 0), "+");
            case "product" -> fold(terms, Exprs.number(terms.type(), 1), "*");
            default -> {
                Type type = Typed.common(List.of(term), span);
                Expr huge =
                        Kinds.inquire("huge", Storage.of((Type.Scalar) type)).orElseThrow();
                Expr least = Exprs.isIntegral(type) ? Exprs.add(Exprs.negate(huge), -1) : Typed.negate(huge, span);
                yield name.equals("minval") ? fold(terms, huge, "min") : fold(terms, least, "max");
            }
        };
    }

    private Value dotProduct() {
        Map<String, Term> given = arguments("vector_a", "vector_b");
        List<Value> vectors = List.of(array(required(given, "vector_a"), 1), array(required(given, "vector_b"), 1));
        boolean logical = vectors.get(0).type() == Type.Scalar.BOOLEAN;
        Value terms = expressions.elementwise(
                vectors, span, pair -> Operators.binary(logical ? ".and." : "*", pair.get(0), pair.get(1), span));
        return fold(terms, Exprs.number(terms.type(), 0), logical ? ".or." : "+");
    }

    /** Combines all elements by an operator, or by min or max. */
    private Value fold(Value terms, Expr start, String operator) {
        Emitter emitter = expressions.emitter;
        Variable total = emitter.store(name, Value.of(start), span);
        emitter.forEach(terms.shape(), span, at -> {
            Expr next = switch (operator) {
                case "min" -> Operators.arithmetic(Primitive.MINIMUM, total, terms.at(at), span);
                case "max" -> Operators.arithmetic(Primitive.MAXIMUM, total, terms.at(at), span);
                default -> Operators.binary(operator, total, terms.at(at), span);
            };
            emitter.add(new Step.Assign(total, next, span));
        });
        return Value.of(total);
    }

    private Value conversion() {
        Map<String, Term> given = arguments("a", "kind");
        Value value = expressions.value(required(given, "a"));
        Type type = resultType(given, name.equals("real") ? Keyword.REAL : Keyword.INTEGER);
        return new Value(value.shape(), Elementals.convert(name, value.element(), type, span));
    }

    private Value elemental() {
        List<Value> values = new ArrayList<>();
        for (Term argument : call.arguments()) {
            if (argument instanceof Term.Named) {
                throw new Unanalysable("a call of " + name + " with named arguments");
            }
            Value value = expressions.value(argument);
            boolean repeated = value.rank() == 0 && Elementals.repeatsOperands(name);
            values.add(repeated ? Value.of(expressions.emitter.once(value.element(), span)) : value);
        }
        return expressions.elementwise(values, span, operands -> Elementals.apply(name, operands, span));
    }
}
