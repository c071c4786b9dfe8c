package ropewalk.fortran;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Primitive;
import ropewalk.parsing.Parsing;
import ropewalk.parsing.Typed;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The intrinsic functions that work on one element at a time, under their generic and specific names. */
final class Elementals {
    /** On each line: the number of arguments, or 0 for two or more; the generic name; its specific names. */
    private static final String TABLE = """
            1 sqrt dsqrt
            1 exp dexp
            1 log alog dlog
            1 log10 alog10 dlog10
            1 sin dsin
            1 cos dcos
            1 tan dtan
            1 asin dasin
            1 acos dacos
            1 atan datan
            1 sinh dsinh
            1 cosh dcosh
            1 tanh dtanh
            2 atan2 datan2
            2 hypot
            1 abs iabs dabs
            1 aint dint
            1 anint dnint
            1 ifix idint
            1 idnint
            1 float sngl
            1 dble dfloat
            2 dprod
            2 mod amod dmod
            2 modulo
            2 sign isign dsign
            2 dim idim ddim
            0 min min0 amin1 dmin1 amin0 min1
            0 max max0 amax1 dmax1 amax0 max1
            2 iand
            2 ior
            2 ieor
            1 not
            2 ishft
            2 btest
            3 merge
            """;

    private record Generic(String name, int arity) {}

    private static final Map<String, Generic> GENERICS = TABLE.lines()
            .map(line -> line.split(" ", -1))
            .flatMap(words -> Arrays.stream(words, 1, words.length)
                    .map(name -> Map.entry(name, new Generic(words[1], Integer.parseInt(words[0])))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Expr ZERO = Expr.Constant.of(0);

    private Elementals() {}

    static boolean isKnown(String name) {
        return GENERICS.containsKey(name);
    }

    /** Whether its translation may evaluate an operand twice, or not at all. */
    static boolean repeatsOperands(String name) {
        return Set.of("sign", "isign", "modulo", "merge").contains(name);
    }

    static Expr apply(String name, List<Expr> operands, Span span) {
        Generic generic = GENERICS.getOrDefault(name, new Generic(name, 0));
        if (operands.size() < (generic.arity() == 0 ? 2 : generic.arity())) {
            throw new CompileError(span, name + " needs more arguments");
        } else if (generic.arity() > 0 && operands.size() > generic.arity()) {
            throw new Unanalysable("a call of " + name + " with " + operands.size() + " arguments");
        } else if (operands.size() > Parsing.DEPTH_LIMIT) {
            throw Parsing.tooDeep(span);
        }
        Expr a = operands.get(0);
        Expr b = operands.get(operands.size() - 1);
        if (name.equals("merge")) {
            return Exprs.choose(Operators.logical(b, span), a, Operators.assignable(operands.get(1), a.type(), span));
        }
        Type type = Typed.common(operands, span);
        boolean whole = Exprs.isIntegral(type);
        return switch (generic.name()) {
            case "abs" -> absolute(a, span);
            case "aint" -> math(MathFunction.TRUNC, operands, span);
            case "anint" -> math(MathFunction.ROUND, operands, span);
            case "ifix" -> convert("int", a, Type.Scalar.INTEGER, span);
            case "idnint" -> convert("nint", a, Type.Scalar.INTEGER, span);
            case "float" -> Typed.convert(a, Type.Scalar.REAL);
            case "dble" -> Typed.convert(a, Type.Scalar.DOUBLE);
            case "dprod" -> Typed.apply(Primitive.MULTIPLY, Type.Scalar.DOUBLE, operands, span);
            case "mod" ->
                whole ? Operators.arithmetic(Primitive.REMAINDER, a, b, span) : math(MathFunction.FMOD, operands, span);
            case "modulo" -> whole ? Operators.arithmetic(Primitive.MODULO, a, b, span) : realModulo(a, b, span);
            case "sign" ->
                whole
                        ? Exprs.choose(
                                Typed.compare("<", b, ZERO, span),
                                Typed.negate(absolute(a, span), span),
                                absolute(a, span))
                        : math(MathFunction.COPYSIGN, operands, span);
            case "dim" -> Operators.arithmetic(Primitive.MAXIMUM, Operators.binary("-", a, b, span), ZERO, span);
            case "min", "max" -> extreme(name, operands, span);
            case "iand" -> bits(Primitive.BIT_AND, span, a, b);
            case "ior" -> bits(Primitive.BIT_OR, span, a, b);
            case "ieor" -> bits(Primitive.BIT_XOR, span, a, b);
            case "not" -> bits(Primitive.BIT_NOT, span, a);
            case "ishft" -> shift(a, b, span);
            case "btest" ->
                Typed.compare(
                        "!=",
                        bits(Primitive.BIT_AND, span, bits(Primitive.SHIFT_RIGHT, span, a, b), Expr.Constant.of(1)),
                        ZERO,
                        span);
            default -> math(MathFunction.valueOf(generic.name().toUpperCase(Locale.ROOT)), operands, span);
        };
    }

    /** INT, NINT, FLOOR, CEILING or REAL. */
    static Expr convert(String name, Expr value, Type type, Span span) {
        Expr rounded = switch (name) {
            case "nint" -> math(MathFunction.ROUND, List.of(value), span);
            case "floor" -> math(MathFunction.FLOOR, List.of(value), span);
            case "ceiling" -> math(MathFunction.CEIL, List.of(value), span);
            default -> value;
        };
        return Operators.assignable(rounded, type, span);
    }

    private static Expr math(MathFunction function, List<Expr> operands, Span span) {
        Type type = Typed.common(operands, span);
        if (!Exprs.isFloating(type)) {
            throw new CompileError(span, "this function needs a real argument, not an integer");
        }
        return Typed.apply(function, type, operands, span);
    }

    private static Expr absolute(Expr value, Span span) {
        if (Exprs.valueOf(value).isPresent()) {
            return Exprs.constant(value.type(), Math.abs(Exprs.valueOf(value).getAsLong()));
        }
        return Typed.arithmetic(Exprs.isIntegral(value.type()) ? Primitive.ABSOLUTE : MathFunction.FABS, span, value);
    }

    private static Expr realModulo(Expr a, Expr b, Span span) {
        Expr rest = math(MathFunction.FMOD, List.of(a, b), span);
        Expr signsDiffer =
                Operators.binary(".neqv.", Typed.compare("<", a, ZERO, span), Typed.compare("<", b, ZERO, span), span);
        return Exprs.choose(
                Exprs.and(Typed.compare("!=", rest, ZERO, span), signsDiffer),
                Operators.binary("+", rest, b, span),
                rest);
    }

    private static Expr extreme(String name, List<Expr> operands, Span span) {
        Primitive primitive = name.contains("min") ? Primitive.MINIMUM : Primitive.MAXIMUM;
        Expr result = operands.stream()
                .reduce((a, b) -> Operators.arithmetic(primitive, a, b, span))
                .orElseThrow();
        return switch (name) {
            case "amin0", "amax0" -> Typed.convert(result, Type.Scalar.REAL);
            case "min1", "max1" -> Typed.convert(result, Type.Scalar.INTEGER);
            default -> result;
        };
    }

    private static Expr bits(Primitive primitive, Span span, Expr... operands) {
        Stream.of(operands).forEach(operand -> Typed.integer(operand, "the argument of a bit function", span));
        return Typed.arithmetic(primitive, span, operands);
    }

    /** A shift to the right brings in zeros, where the loop IR's keeps the sign. */
    private static Expr shift(Expr value, Expr by, Span span) {
        int width = value.type() == Type.Scalar.LONG ? Long.SIZE : Integer.SIZE;
        long places = Exprs.valueOf(by).orElse(width);
        if (places <= -width || places >= width) {
            throw new Unanalysable("an ISHFT by a variable or by a whole word");
        } else if (places >= 0) {
            return bits(Primitive.SHIFT_LEFT, span, value, Expr.Constant.of((int) places));
        }
        Expr shifted = bits(Primitive.SHIFT_RIGHT, span, value, Expr.Constant.of((int) -places));
        return bits(Primitive.BIT_AND, span, shifted, Exprs.constant(value.type(), (1L << (width + places)) - 1));
    }
}
