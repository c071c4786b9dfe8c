package ropewalk.sisal.translate;

import java.util.List;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalBaseVisitor;
import ropewalk.sisal.syntax.SisalParser.ArrayBuildContext;
import ropewalk.sisal.syntax.SisalParser.BinaryContext;
import ropewalk.sisal.syntax.SisalParser.ConstantContext;
import ropewalk.sisal.syntax.SisalParser.ConversionContext;
import ropewalk.sisal.syntax.SisalParser.ErrorValueContext;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.sisal.syntax.SisalParser.GroupContext;
import ropewalk.sisal.syntax.SisalParser.IfContext;
import ropewalk.sisal.syntax.SisalParser.IsContext;
import ropewalk.sisal.syntax.SisalParser.LetContext;
import ropewalk.sisal.syntax.SisalParser.NameOrCallContext;
import ropewalk.sisal.syntax.SisalParser.OldNameContext;
import ropewalk.sisal.syntax.SisalParser.RecordBuildContext;
import ropewalk.sisal.syntax.SisalParser.ReplaceContext;
import ropewalk.sisal.syntax.SisalParser.SelectionContext;
import ropewalk.sisal.syntax.SisalParser.StreamBuildContext;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;
import ropewalk.sisal.syntax.SisalParser.TagcaseContext;
import ropewalk.sisal.syntax.SisalParser.UnaryContext;
import ropewalk.sisal.syntax.SisalParser.UnionBuildContext;

/** Hands each form of expression to its translator. An expression gives one value or several. */
final class Expressions extends SisalBaseVisitor<List<Value>> {
    private final Scope scope;
    private final Checker checker;

    Expressions(Scope scope) {
        this.scope = scope;
        this.checker = scope.checker();
    }

    @Override
    public List<Value> visitNameOrCall(NameOrCallContext expression) {
        return expression.call == null
                ? List.of(scope.lookUp(checker.name(expression.NAME())))
                : Calls.call(expression, scope);
    }

    @Override
    public List<Value> visitOldName(OldNameContext expression) {
        return List.of(scope.lookUpOld(checker.name(expression.NAME()), checker.span(expression)));
    }

    @Override
    public List<Value> visitConstant(ConstantContext expression) {
        return List.of(Constants.of(expression.getStart(), checker));
    }

    @Override
    public List<Value> visitErrorValue(ErrorValueContext expression) {
        return List.of(Constants.error(scope.declarations().types().of(expression.type()), checker.span(expression)));
    }

    @Override
    public List<Value> visitGroup(GroupContext expression) {
        return scope.values(expression.expressions());
    }

    @Override
    public List<Value> visitUnary(UnaryContext expression) {
        return List.of(new Operators(scope).unary(expression));
    }

    @Override
    public List<Value> visitBinary(BinaryContext expression) {
        return List.of(new Operators(scope).binary(expression));
    }

    @Override
    public List<Value> visitConversion(ConversionContext expression) {
        return List.of(Calls.conversion(expression, scope));
    }

    @Override
    public List<Value> visitSubscript(SubscriptContext expression) {
        return List.of(new Sequences(scope, expression).subscript(expression));
    }

    @Override
    public List<Value> visitArrayBuild(ArrayBuildContext expression) {
        return List.of(new Sequences(scope, expression).array(expression));
    }

    @Override
    public List<Value> visitStreamBuild(StreamBuildContext expression) {
        return List.of(new Sequences(scope, expression).stream(expression));
    }

    @Override
    public List<Value> visitSelection(SelectionContext expression) {
        return List.of(new Records(scope, expression).selection(expression));
    }

    @Override
    public List<Value> visitReplace(ReplaceContext expression) {
        return List.of(new Records(scope, expression).replace(expression));
    }

    @Override
    public List<Value> visitRecordBuild(RecordBuildContext expression) {
        return List.of(new Records(scope, expression).build(expression));
    }

    @Override
    public List<Value> visitUnionBuild(UnionBuildContext expression) {
        return List.of(new Unions(scope, expression).build(expression));
    }

    @Override
    public List<Value> visitIs(IsContext expression) {
        return List.of(new Unions(scope, expression).test(expression));
    }

    @Override
    public List<Value> visitTagcase(TagcaseContext expression) {
        return new Unions(scope, expression).tagcase(expression);
    }

    @Override
    public List<Value> visitLet(LetContext expression) {
        Scope inner = scope.inner(scope.graph());
        Definitions definitions = new Definitions(inner, expression.definitions());
        definitions.translate();
        return inner.values(expression.expressions());
    }

    @Override
    public List<Value> visitIf(IfContext expression) {
        return Choices.conditional(expression, scope);
    }

    @Override
    public List<Value> visitFor(ForContext expression) {
        return expression.forall() != null
                ? new ForallLoop(expression, scope).translate()
                : new InitialLoop(expression, scope).translate();
    }
}
