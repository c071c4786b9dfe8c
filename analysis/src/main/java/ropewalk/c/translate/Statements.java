package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CParser.BlockContext;
import ropewalk.c.syntax.CParser.CaseContext;
import ropewalk.c.syntax.CParser.CompoundContext;
import ropewalk.c.syntax.CParser.DeclarationContext;
import ropewalk.c.syntax.CParser.DoContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.ForContext;
import ropewalk.c.syntax.CParser.GotoContext;
import ropewalk.c.syntax.CParser.IfContext;
import ropewalk.c.syntax.CParser.LabelledContext;
import ropewalk.c.syntax.CParser.LeaveContext;
import ropewalk.c.syntax.CParser.ReturnContext;
import ropewalk.c.syntax.CParser.SimpleContext;
import ropewalk.c.syntax.CParser.StatementContext;
import ropewalk.c.syntax.CParser.SwitchContext;
import ropewalk.c.syntax.CParser.WhileContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.source.Slips;
import ropewalk.source.Span;

/** Translates the statements of one function. */
final class Statements {
    /** Outside brackets, as in {@code x = 0,5 * y}. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("^[^=]*=[^(\\[{]*?\\b(\\d+),(\\d+)");

    private final Context context;
    private final Expressions expressions;
    private final Opaques opaques;
    private final Declarations declarations;
    private final Marks marks;
    private final Jumps jumps;
    private final CType result;

    Statements(Context context, Marks marks, BlockContext body, CType result, Set<String> addressed) {
        this.context = context;
        this.expressions = new Expressions(context);
        this.opaques = new Opaques(context);
        this.declarations = new Declarations(context, addressed);
        this.marks = marks;
        this.jumps = new Jumps(context, body);
        this.result = result;
    }

    /** Adds the items of a block in the present scope. */
    void items(BlockContext block) {
        marks.group(block, item -> {
            if (item.declaration() != null) {
                declare(item.declaration());
            } else {
                translate(item.statement());
            }
        });
    }

    void declare(DeclarationContext declaration) {
        declarations.declare(declaration.specifier(), declaration.initDeclarator(), Word.outerSpan(declaration));
    }

    void perform(@Nullable ExpressionContext expression, Span span) {
        if (expression != null) {
            Matcher comma = DECIMAL_COMMA.matcher(span.text());
            if (expression.term().size() > 1 && comma.find()) {
                context.problems.warn(
                        span, "the comma ends the assignment" + Slips.decimalComma(comma.group(1), comma.group(2)));
            }
            opaques.attempt(
                    expression,
                    span,
                    Set.of(),
                    () -> expression.term().forEach(term -> expressions.perform(term, span)));
        }
    }

    Expr condition(ExpressionContext expression) {
        return opaques.value(expression, Arithmetic.BOOL, () -> expressions.value(expression))
                .expr();
    }

    List<Step> nested(@Nullable StatementContext statement) {
        return statement == null
                ? List.of()
                : context.symbols.inScope(() -> context.collect(() -> translate(statement)));
    }

    private void translate(StatementContext statement) {
        Span span = Word.outerSpan(statement);
        if (statement instanceof SimpleContext simple) {
            perform(simple.expression(), span);
        } else if (statement instanceof CompoundContext compound) {
            context.addAll(context.symbols.inScope(() -> context.collect(() -> items(compound.block()))));
        } else if (statement instanceof IfContext choice) {
            Context.Prepared<Expr> test = context.prepare(() -> condition(choice.expression()));
            context.addAll(test.steps());
            context.add(new Step.If(
                    test.result(), nested(choice.statement(0)), nested(choice.statement(1)), rest(span, test.steps())));
        } else if (statement instanceof ForContext loop) {
            context.addAll(context.symbols.inScope(
                    () -> context.collect(() -> new Loops(context, this, jumps).forLoop(loop))));
        } else if (statement instanceof WhileContext loop) {
            new Loops(context, this, jumps).whileLoop(loop);
        } else if (statement instanceof DoContext loop) {
            new Loops(context, this, jumps).doLoop(loop);
        } else if (statement instanceof SwitchContext choice) {
            select(choice, span);
        } else if (statement instanceof LabelledContext labelled) {
            context.add(new Step.Label(
                    labelled.NAME().getText(),
                    Word.originOf(labelled.getStart()).outer()));
            translate(labelled.statement());
        } else if (statement instanceof CaseContext arm) {
            jumps.arrive(arm);
            translate(arm.statement());
        } else if (statement instanceof GotoContext jump) {
            context.add(new Step.Goto(jump.NAME().getText(), span));
        } else if (statement instanceof LeaveContext leave) {
            jumps.leave(leave);
        } else if (statement instanceof ReturnContext exit) {
            exit(exit.expression(), span);
        } else {
            Set<Variable> operands = new LinkedHashSet<>();
            for (String name : new TreeSet<>(Phrases.addressed(statement))) {
                Symbol symbol = context.symbols.find(name);
                if (symbol != null && symbol.variable != null && symbol.constant == null) {
                    operands.add(symbol.variable);
                }
            }
            opaques.add(new NotNumerical("assembly code"), statement, span, operands);
        }
    }

    /**
     * The span of a statement's main step. If other steps come before it, it leaves out the keyword, so that nobody
     * takes it for all that the statement does.
     */
    static Span rest(Span statement, List<Step> before) {
        return before.isEmpty()
                        || !statement.source().equals(before.get(0).span().source())
                        || !statement.contains(before.get(0).span())
                ? statement
                : new Span(statement.source(), before.get(0).span().start(), statement.end());
    }

    private void exit(@Nullable ExpressionContext expression, Span span) {
        if (expression != null && result instanceof Arithmetic type) {
            context.add(new Step.Return(
                    opaques.value(expression, type, () -> expressions.value(expression))
                            .expr(),
                    span));
            return;
        } else if (expression != null && !result.equals(CType.Foreign.VOID)) {
            opaques.add(new NotNumerical("a result that is not a number"), expression, span, Set.of());
        } else {
            perform(expression, span);
        }
        context.add(new Step.Return(null, span));
    }

    private void select(SwitchContext choice, Span span) {
        ExpressionContext selector = choice.expression();
        Span head = Word.outerSpan(selector);
        List<Arithmetic> seen = new ArrayList<>(List.of(Arithmetic.LONG));
        Value wide = opaques.value(selector, Arithmetic.LONG, () -> {
            Value value = expressions.value(selector);
            if (value.type().isFloating()) {
                throw context.problems.refuse(head, "a switch needs an integer");
            }
            seen.set(0, value.type().promoted());
            return value;
        });
        Arithmetic type = seen.get(0);
        Expr value = Conversions.cast(wide.expr(), type.type());
        Expr held = value instanceof Variable
                ? value
                : context.hold("selector", new Value(value, type), head).expr();
        Jumps.Target end = jumps.target("break");
        String otherwise = null;
        Set<Long> values = new HashSet<>();
        for (CaseContext arm : Jumps.armsOf(choice)) {
            String label = jumps.label(arm);
            if (arm.term() == null) {
                otherwise = label;
                continue;
            }
            Span place = Word.span(arm.term());
            OptionalLong constant = expressions.constant(arm.term());
            Expr test;
            if (constant.isEmpty()) {
                test = opaques.value(arm.term(), Arithmetic.BOOL, () -> {
                            throw new NotNumerical("a case whose value is not known");
                        })
                        .expr();
            } else {
                if (!values.add(constant.getAsLong())) {
                    context.problems.error(place, "the switch already has a case for " + constant.getAsLong());
                }
                test = Exprs.equal(
                        held,
                        Conversions.wrap(Exprs.constant(type.type(), constant.getAsLong()), type)
                                .expr());
            }
            context.add(new Step.If(test, List.of(new Step.Goto(label, place)), List.of(), place));
        }
        context.add(new Step.Goto(otherwise == null ? end.use() : otherwise, head));
        context.addAll(jumps.within(end, null, () -> nested(choice.statement())));
        context.addAll(end.label(span));
    }
}
