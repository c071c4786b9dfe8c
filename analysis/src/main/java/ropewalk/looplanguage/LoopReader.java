package ropewalk.looplanguage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.parsing.Parsing;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.procedure.Declaration.Scope;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Reads a file of the loop language as one procedure, whose parameters are its symbols, arrays and outer scalars. */
public final class LoopReader {
    private final Names names;
    private final Expressions expressions;
    private final List<Variable> parameters = new ArrayList<>();

    private LoopReader(Source source) {
        this.names = new Names(source);
        this.expressions = new Expressions(names);
    }

    /** Throws a {@link CompileError} at the first error. */
    public static Unit read(Source source) {
        LoopReader reader = new LoopReader(source);
        CommonTokenStream tokens = new CommonTokenStream(new LoopLexer(Parsing.characters(source.text())));
        tokens.fill();
        for (Token token : tokens.getTokens()) {
            if (token.getType() == LoopLexer.UNCLOSED_COMMENT) {
                throw new CompileError(reader.names.span(token), "this comment is never closed with */");
            }
        }
        LoopParser parser = new LoopParser(tokens);
        List<Step> body = reader.steps(Parsing.parse(parser, parser::file, reader.names::span, "the file")
                .statement());
        Span whole = new Span(source, source.line(1).start(), source.text().length());
        Procedure kernel = new Procedure("kernel", List.copyOf(reader.parameters), null, body, false, true, whole);
        return new Unit(
                source, List.of(kernel), Collections.unmodifiableMap(reader.names.declarations()), Set.of(), List.of());
    }

    private List<Step> steps(List<LoopParser.StatementContext> statements) {
        List<Step> steps = new ArrayList<>();
        for (LoopParser.StatementContext statement : statements) {
            if (statement instanceof LoopParser.SymbolsContext symbols) {
                symbols.NAME().forEach(name -> parameter(name, Storage.INT32, List.of(), Scope.PARAMETER));
            } else if (statement instanceof LoopParser.ArraysContext arrays) {
                arrays.place().forEach(this::array);
            } else if (statement instanceof LoopParser.ScalarsContext scalars) {
                scalars.scalar().forEach(scalar -> scalar(scalar, steps));
            } else if (statement instanceof LoopParser.CountContext count) {
                steps.add(names.inNewScope(() -> count(count)));
            } else if (statement instanceof LoopParser.ChoiceContext choice) {
                steps.add(new Step.If(
                        expressions.condition(choice.expression()),
                        inner(List.of(choice.then)),
                        choice.otherwise == null ? List.of() : inner(List.of(choice.otherwise)),
                        names.span(choice)));
            } else if (statement instanceof LoopParser.BlockContext block) {
                steps.addAll(inner(block.statement()));
            } else {
                steps.add(assignment((LoopParser.AssignmentContext) statement));
            }
        }
        return List.copyOf(steps);
    }

    private List<Step> inner(List<LoopParser.StatementContext> statements) {
        return names.inNewScope(() -> steps(statements));
    }

    private Variable parameter(TerminalNode name, Storage storage, List<Dimension> dimensions, Scope scope) {
        Span span = names.span(name.getSymbol());
        if (!names.isOutermost()) {
            throw new CompileError(span, "symbols and arrays are declared outside all loops, choices and braces");
        }
        Type type = dimensions.isEmpty() ? storage.type() : new Type.Dense(storage.type(), dimensions.size());
        Variable variable = new Variable(name.getText(), type);
        parameters.add(variable);
        return names.declare(new Declaration(
                variable,
                storage,
                dimensions,
                Declaration.Order.ROW_MAJOR,
                scope,
                Declaration.Sharing.NONE,
                List.of(),
                span));
    }

    private void array(LoopParser.PlaceContext array) {
        if (array.expression().isEmpty()) {
            throw new CompileError(
                    names.span(array), "an array needs its last index, as in " + array.getText() + "[N]");
        }
        parameter(
                array.NAME(),
                Storage.DOUBLE,
                array.expression().stream().map(this::dimension).toList(),
                Scope.REFERENCE);
    }

    private Dimension dimension(LoopParser.ExpressionContext rule) {
        Expr last = expressions.integer(rule, "an array's last index");
        if (Trees.subexpressions(last).anyMatch(part -> Exprs.isFloating(part.type()))) {
            throw new CompileError(names.span(rule), "an array's last index may depend only on symbols");
        }
        return new Dimension(Expr.Constant.of(0), Exprs.add(last, 1));
    }

    private void scalar(LoopParser.ScalarContext scalar, List<Step> steps) {
        Span span = names.span(scalar);
        Expr value = scalar.expression() == null ? null : expressions.number(scalar.expression());
        Variable variable;
        if (names.isOutermost()) {
            variable = parameter(scalar.NAME(), Storage.DOUBLE, List.of(), Scope.REFERENCE);
        } else {
            variable = new Variable(scalar.NAME().getText(), Type.Scalar.DOUBLE);
            names.declare(Declaration.local(variable, Storage.DOUBLE, names.span(scalar.getStart())));
            steps.add(new Step.Declare(variable, span));
        }
        if (value != null) {
            steps.add(new Step.Assign(variable, Typed.convert(value, Type.Scalar.DOUBLE), span));
        }
    }

    private Step count(LoopParser.CountContext loop) {
        Expr first = expressions.integer(loop.first, "a loop's bound");
        Expr last = expressions.integer(loop.last, "a loop's bound");
        Expr stride = loop.stride == null ? Expr.Constant.of(1) : expressions.integer(loop.stride, "a loop's step");
        if (Exprs.valueOf(stride).orElse(1) <= 0) {
            throw new CompileError(names.span(loop.stride), "a step must be positive; count down with downto");
        }
        Variable counter = new Variable(loop.NAME().getText(), Type.Scalar.INTEGER);
        names.declare(
                Declaration.local(counter, Storage.INT32, names.span(loop.NAME().getSymbol())));
        boolean up = loop.way.getText().equals("to");
        return new Step.Count(
                counter,
                first,
                last,
                up ? stride : Exprs.negate(stride),
                up ? Step.Direction.UP : Step.Direction.DOWN,
                true,
                steps(List.of(loop.statement())),
                names.span(loop));
    }

    private Step assignment(LoopParser.AssignmentContext rule) {
        Expr target = expressions.visitPlace(rule.place());
        if (target.type() != Type.Scalar.DOUBLE) {
            throw new CompileError(
                    names.span(rule.place()), target + " is a symbol or an index, and cannot be assigned");
        }
        Span span = names.span(rule);
        Expr value = expressions.number(rule.expression());
        char operator = rule.operator.getText().charAt(0);
        if (operator != '=') {
            value = Expressions.arithmetic(operator, expressions.visitPlace(rule.place()), value, span);
        }
        return new Step.Assign(target, Typed.convert(value, Type.Scalar.DOUBLE), span);
    }
}
