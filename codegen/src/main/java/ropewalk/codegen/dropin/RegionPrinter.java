package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.printer.LoopEnd;
import ropewalk.codegen.printer.RoutinePrinter;
import ropewalk.codegen.scop.Accumulator;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.Symbols;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Storage;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Prints lowered statements as C, to run in order. A subclass adds the directives that make them parallel. */
public class RegionPrinter extends RoutinePrinter {
    private static final long MOST_ON_STACK = 4096;

    protected final Lines lines;
    protected final Prelude prelude;
    protected final Lowered code;

    private final CellExpressions expressions;
    private final Symbols symbols = new Symbols();

    public RegionPrinter(UserNames names, Lowered code, Lines lines, Prelude prelude) {
        super(lines, names.forLocalsOf(code));
        this.code = code;
        this.lines = lines;
        this.prelude = prelude;
        this.expressions = new CellExpressions(this::nameOf, names.unit(), code.locals(), prelude);
        names.unit().declarations().keySet().forEach(variable -> adopt(variable, names.of(variable)));
    }

    public void print() {
        statements(prepared(code.statements()));
    }

    @Override
    public CellExpressions expressions() {
        return expressions;
    }

    final Optional<Declaration> declarationOf(Variable variable) {
        return expressions.declarationOf(variable);
    }

    /** Puts the statements in C's terms, and frees the arrays that they declare on the heap. */
    private List<Statement> prepared(List<Statement> statements) {
        List<Statement> based = new Idioms(expressions, symbols).applied(statements);
        return freed(Rewrite.statements(based, statement -> List.of(Rewrite.blocks(statement, this::freed))));
    }

    private List<Statement> freed(List<Statement> block) {
        List<Statement> out = new ArrayList<>(block);
        for (Statement statement : block) {
            if (statement instanceof Statement.Declare declare && isOnHeap(declare.target())) {
                out.add(new Statement.Perform(
                        Expr.Apply.of(Primitive.FREE_BUFFER, Type.Scalar.NULL, declare.target())));
            }
        }
        return out;
    }

    private boolean isOnHeap(Variable variable) {
        return variable.type() instanceof Type.Dense
                && extents(variable).stream()
                                .mapToDouble(extent -> Exprs.valueOf(extent).orElse(MOST_ON_STACK))
                                .reduce(storageOf(variable).bytes(), (bytes, extent) -> bytes * Math.max(1, extent))
                        > MOST_ON_STACK - 1;
    }

    private List<Expr> extents(Variable array) {
        return declarationOf(array).orElseThrow().dimensions().stream()
                .map(dimension -> Objects.requireNonNull(dimension.extent()))
                .toList();
    }

    private Storage storageOf(Variable variable) {
        return declarationOf(variable)
                .map(Declaration::storage)
                .orElseGet(() -> Storage.of((Type.Scalar) variable.type()));
    }

    /** An array parameter is the only way to its elements. */
    final Code parameter(Variable variable) {
        String shape = extents(variable).stream()
                .map(extent -> "[" + text(extent) + "]")
                .collect(Collectors.joining());
        return Code.primary(declarator(variable, nameOf(variable)) + shape.replaceFirst("\\[", "[restrict "));
    }

    /** Such as {@code [n][m]}. C wants each extent to be positive. */
    private String brackets(List<Expr> extents) {
        return extents.stream()
                .map(extent ->
                        "[" + text(Exprs.maximum(Exprs.cast(extent, Type.Scalar.LONG), Expr.Constant.of(1))) + "]")
                .collect(Collectors.joining());
    }

    @Override
    protected void declare(Variable variable, List<Statement> rest) {
        if (!(variable.type() instanceof Type.Dense)) {
            super.declare(variable, rest);
            return;
        }
        List<Expr> extents = extents(variable);
        String declared = declaration(variable);
        if (!isOnHeap(variable)) {
            line(declared + brackets(extents));
            return;
        }
        String name = nameOf(variable);
        String pointer = extents.size() == 1
                ? "*restrict " + name
                : "(*restrict " + name + ")" + brackets(extents.subList(1, extents.size()));
        List<Code> size = List.of(expressions.of(extents.get(0)), Code.primary("sizeof *" + name));
        assignment(declarator(variable, pointer), Code.call(prelude.use(Helper.ALLOCATE), size));
    }

    @Override
    protected void statement(Statement statement) {
        locate(statement);
        if (statement instanceof Statement.Assign assign) {
            line(expressions.assignment(assign.target(), assign.value()));
        } else if (statement instanceof Statement.Perform perform
                && perform.effect() instanceof Expr.Apply write
                && Exprs.is(write, Primitive.WRITE)) {
            line(expressions.assignment(write.operand(0), write.operand(1)));
        } else if (statement instanceof Statement.For loop && isSteady(loop)) {
            directives(loop);
            countedLoop(loop);
        } else {
            super.statement(statement);
        }
    }

    /** Whether a loop's last value may be evaluated again for each test. */
    private boolean isSteady(Statement.For loop) {
        return loop.index().type() == Type.Scalar.LONG
                && (code.marks().containsKey(loop.index())
                        || (Exprs.isHarmless(loop.high())
                                && declarationOf(loop.index()).isEmpty()
                                && !Trees.reads(loop.high(), Trees.assigned(loop.body()))));
    }

    /** Prints what goes just before a counted loop. */
    protected void directives(Statement.For loop) {
        markOf(loop).filter(LoopMark::vector).ifPresent(mark -> pragma("omp simd" + reductions(mark)));
    }

    protected final Optional<LoopMark> markOf(Statement statement) {
        return statement instanceof Statement.For loop
                ? Optional.ofNullable(code.marks().get(loop.index()))
                : Optional.empty();
    }

    protected final void pragma(String directive) {
        lines.whole("#pragma " + directive, origin());
    }

    protected final String reductions(LoopMark mark) {
        return mark.accumulators().stream()
                .map(sum -> " reduction(" + operator(sum) + ": " + nameOf(sum.partial()) + ")")
                .collect(Collectors.joining());
    }

    private static String operator(Accumulator sum) {
        return switch (sum.operator()) {
            case ADD -> "+";
            case MULTIPLY -> "*";
            case MINIMUM -> "min";
            case MAXIMUM -> "max";
            case AND -> "&&";
            case OR -> "||";
            case BIT_AND -> "&";
            case BIT_OR -> "|";
            case BIT_XOR -> "^";
            default -> throw new IllegalArgumentException(sum.operator() + " is no reduction");
        };
    }

    /** In OpenMP's canonical form. One whose body uses only the negative of its index counts down. */
    private void countedLoop(Statement.For loop) {
        List<Statement> body = loop.body();
        Statement.Let negative = !body.isEmpty()
                        && body.get(0) instanceof Statement.Let let
                        && let.value().equals(Exprs.negate(loop.index()))
                        && !Trees.free(body.subList(1, body.size())).contains(loop.index())
                ? let
                : null;
        boolean down = negative != null;
        Expr last = down ? symbols.negated(loop.high()) : loop.high();
        long constant = symbols.form(last).constant();
        boolean strict = down ? constant > 0 : constant < 0 || (last instanceof Expr.Constant && constant > 0);
        Expr end = strict ? symbols.expression(symbols.form(last).plus(down ? -1 : 1)) : last;
        String first = text(down ? symbols.negated(loop.low()) : loop.low());
        String limit = (down ? " >" : " <")
                + (strict ? " " : "= ")
                + expressions.of(end).within(Level.SHIFT);
        String sign = down ? "-" : "+";
        scope().enter();
        Variable counter = negative != null ? negative.target() : loop.index();
        String start = declaration(counter) + " = " + first;
        String name = nameOf(counter);
        String step = name + (loop.step() == 1 ? sign + sign : " " + sign + "= " + loop.step());
        lines.open(
                "for (" + Lines.nested(start) + ";" + Lines.GAP + name + Lines.nested(limit) + "; " + step + ")",
                origin());
        loopBody(loop, body.subList(down ? 1 : 0, body.size()));
        scope().leave();
        lines.close("", Span.NONE);
    }

    protected void loopBody(Statement.For loop, List<Statement> body) {
        statements(body);
    }

    @Override
    protected String declarator(Variable variable, String name) {
        return CellExpressions.typeName(storageOf(variable)) + " " + name;
    }

    @Override
    protected Code nothing() {
        return Code.primary("0");
    }

    @Override
    protected String commentText(String text) {
        return CLiterals.comment(text);
    }

    @Override
    protected LoopEnd endOf(Statement.For loop) {
        return new LoopEnd.Plain();
    }

    @Override
    protected Code invocation(Statement.Call call) {
        return expressions.call(call.routine(), call.arguments());
    }

    @Override
    protected void callForResults(Statement.Call call) {
        assignment(declaration(call.results().get(0)), invocation(call));
    }
}
