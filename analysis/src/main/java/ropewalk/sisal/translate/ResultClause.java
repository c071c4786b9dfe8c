package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.Token;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.ReductionContext;
import ropewalk.sisal.syntax.SisalParser.ResultContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** One clause after {@code returns}, and the node of the returns graph that it becomes. */
final class ResultClause {
    /** What a clause takes from one iteration: a value, and whether to keep it if there is a mask. */
    record Sample(Value value, Optional<Value> keep) {
        Sample map(UnaryOperator<Value> change) {
            return new Sample(change.apply(value), keep.map(change));
        }
    }

    private final ResultContext clause;
    private final Checker checker;
    private final Span span;

    ResultClause(ResultContext clause, Checker checker) {
        this.clause = clause;
        this.checker = checker;
        this.span = checker.span(clause);
    }

    boolean buildsArray() {
        return clause.ARRAY() != null;
    }

    /** Whether the clause is a plain {@code value of}, which needs its expression for the last iteration only. */
    boolean takesLastValue() {
        return clause.VALUE() != null && clause.reduction() == null;
    }

    ExpressionContext expression() {
        return clause.expression();
    }

    Sample sample(Scope iteration) {
        Optional<Optional<Value>> keep = Checker.attempt(() -> keep(iteration));
        Value value = iteration.value(clause.expression());
        if (clause.reduction() != null) {
            checkReducible(value);
        }
        return new Sample(value, keep.orElseThrow(Abandoned::new));
    }

    Optional<Value> keep(Scope iteration) {
        return Optional.ofNullable(clause.mask()).map(mask -> {
            Value test = iteration.value(mask.expression(), BOOLEAN, "the test after " + checker.name(mask.getStart()));
            return mask.WHEN() != null ? test : Operators.not(test, checker.span(mask), iteration.graph());
        });
    }

    private void checkReducible(Value value) {
        ReductionContext reduction = clause.reduction();
        Type type = value.type();
        String role = "the operand of " + checker.name(reduction.operator);
        if (reduction.CATENATE() != null) {
            if (!Types.isSequence(type)) {
                throw checker.mismatch(value, "an array or a stream", role);
            }
            if (reduction.RIGHT() != null) {
                throw checker.refuse(checker.span(reduction), "'catenate' may be 'left' or 'tree', but not 'right'");
            }
        } else if (reduction.LEAST() != null || reduction.GREATEST() != null) {
            if (!Types.isNumber(type)) {
                throw checker.mismatch(value, Types.NUMBER, role);
            }
        } else if (!Types.isNumber(type) && !type.equals(BOOLEAN)) {
            throw checker.mismatch(value, "a number or a boolean", role);
        }
    }

    /**
     * Adds the clause to a returns graph.
     *
     * @param multiples the sample of all iterations, as that graph reads it
     * @param outside the graph that will hold the loop
     * @return the result, whose port is the next of the loop
     */
    Value collect(Sample multiples, GraphDraft returns, GraphDraft outside) {
        Sample kept = clause.OLD() == null
                ? multiples
                : multiples.map(all -> returns.node(Opcode.REST_VALUES, all.type(), span, all));
        Type element = ((Type.Multiple) multiples.value().type()).element();
        List<Value> inputs = new ArrayList<>();
        Opcode opcode = Opcode.FINAL_VALUE;
        Type type = element;
        if (clause.VALUE() == null) {
            opcode = Opcode.A_GATHER;
            type = buildsArray() ? new Type.ArrayOf(element) : new Type.StreamOf(element);
            inputs.add(Constants.one(span));
        } else if (clause.reduction() != null) {
            opcode = direction();
            String name = clause.reduction().operator.getText().toUpperCase(Locale.ROOT);
            inputs.add(Value.literal(name, new Type.Signature(List.of(element, element), List.of(element)), span));
            inputs.add(start(element, outside));
        }
        inputs.add(kept.value());
        kept.keep().ifPresent(inputs::add);
        return returns.node(opcode, type, span, inputs);
    }

    private Opcode direction() {
        Token direction = clause.reduction().direction;
        return switch (direction == null ? Token.INVALID_TYPE : direction.getType()) {
            case SisalLexer.LEFT -> Opcode.RED_LEFT;
            case SisalLexer.RIGHT -> Opcode.RED_RIGHT;
            case SisalLexer.TREE -> Opcode.RED_TREE;
            default -> Opcode.REDUCE;
        };
    }

    private Value start(Type type, GraphDraft outside) {
        String fraction = type.equals(INTEGER) ? "" : type.equals(REAL) ? ".0" : ".0d0";
        return switch (clause.reduction().operator.getType()) {
            case SisalLexer.SUM -> Value.literal(type.equals(BOOLEAN) ? "false" : "0" + fraction, type, span);
            case SisalLexer.PRODUCT -> Value.literal(type.equals(BOOLEAN) ? "true" : "1" + fraction, type, span);
            case SisalLexer.LEAST -> Value.literal("max", type, span);
            case SisalLexer.GREATEST -> Value.literal("min", type, span);
            default -> outside.node(Opcode.A_BUILD, type, span, Constants.one(span));
        };
    }
}
