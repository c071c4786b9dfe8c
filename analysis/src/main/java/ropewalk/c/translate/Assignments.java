package ropewalk.c.translate;

import java.util.List;
import java.util.Set;
import ropewalk.c.syntax.CParser.AssignmentContext;
import ropewalk.c.syntax.CParser.NameContext;
import ropewalk.c.syntax.CParser.PostfixContext;
import ropewalk.c.syntax.CParser.PrefixContext;
import ropewalk.c.syntax.CParser.SubscriptContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Address;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Translates assignments, increments and decrements. */
final class Assignments {
    private static final Value ONE = new Value(Expr.Constant.of(1), Arithmetic.INT);

    private final Context context;
    private final Expressions expressions;

    Assignments(Context context) {
        this.context = context;
        this.expressions = new Expressions(context);
    }

    static boolean assigns(TermContext term) {
        return term instanceof AssignmentContext
                || term instanceof PostfixContext
                || (term instanceof PrefixContext prefix && Set.of("++", "--").contains(prefix.op.getText()));
    }

    void perform(TermContext term, Span span) {
        Value target = target(term, !operator(term).isEmpty(), span);
        store(target, newValue(term, target), span);
    }

    Value value(TermContext term) {
        Span span = Word.outerSpan(term);
        Value target = target(term, true, span);
        if (term instanceof PostfixContext) {
            Value before = context.hold("before", target, span);
            store(target, newValue(term, target), span);
            return before;
        }
        Value value = newValue(term, target);
        Symbol symbol = context.symbols.of(Cells.variableOf(target.expr()));
        boolean chained = Phrases.withBrackets(term).getParent() instanceof AssignmentContext;
        boolean stays = (chained || !symbol.isReachable())
                && (target.expr() instanceof Variable
                        || Trees.subexpressions(target.expr())
                                        .filter(part -> Exprs.is(part, Primitive.CELL))
                                        .count()
                                == 1);
        if (value.expr() instanceof Expr.Constant || !stays) {
            Value held = context.hold("assigned", Conversions.convert(value, target.type()), span);
            store(target, held, span);
            return held;
        }
        store(target, value, span);
        return target;
    }

    private void store(Value target, Value value, Span span) {
        context.add(new Step.Assign(target.expr(), Conversions.stored(value, target.type()), span));
    }

    private Value newValue(TermContext term, Value target) {
        Value right = term instanceof AssignmentContext assignment ? expressions.value(assignment.term(1)) : ONE;
        String operator = operator(term);
        if (operator.isEmpty()) {
            return right;
        }
        // A compound assignment reads its target after a call on its right has run.
        Value operand = Steps.invokes(right.expr()) && !context.invariance.isQuiet(right.expr())
                ? context.hold("operand", right, Word.outerSpan(term))
                : right;
        return context.operators.binary(operator, target, operand, Word.span(term));
    }

    /** The operator that combines the old value with another, or nothing. */
    private static String operator(TermContext term) {
        String written = term instanceof AssignmentContext assignment
                ? assignment.op.getText()
                : term instanceof PostfixContext postfix ? postfix.op.getText() : ((PrefixContext) term).op.getText();
        return written.substring(0, written.length() - 1);
    }

    /** @param reused whether the target is evaluated more than once, so that its calls must be made beforehand */
    private Value target(TermContext term, boolean reused, Span span) {
        TermContext written = Phrases.bare(term.getRuleContext(TermContext.class, 0));
        Operand operand = expressions.operand(written);
        boolean designates = written instanceof NameContext
                || written instanceof SubscriptContext
                || (written instanceof PrefixContext prefix
                        && prefix.op.getText().equals("*"));
        Symbol named = written instanceof NameContext ? context.symbols.find(written.getText()) : null;
        if (!designates) {
            throw context.problems.refuse(Word.span(written), "only a variable or an element can be assigned");
        } else if (named != null && named.readOnly) {
            throw context.problems.refuse(Word.span(written), named.name + " is a constant, and cannot be assigned");
        } else if (operand instanceof Address address) {
            throw address.type().pointer()
                    ? new NotNumerical("an assignment to the pointer " + address.array().name)
                    : context.problems.refuse(
                            Word.span(written), "a whole array or row cannot be assigned; is a subscript missing?");
        }
        Value target = (Value) operand;
        if (!reused || !(target.expr() instanceof Expr.Apply cell)) {
            return target;
        }
        List<Expr> operands = cell.operands().stream()
                .map(part -> Steps.invokes(part)
                        ? context.hold("index", new Value(Exprs.cast(part, Type.Scalar.LONG), Arithmetic.LONG), span)
                                .expr()
                        : part)
                .toList();
        return new Value(cell.with(operands), target.type());
    }
}
