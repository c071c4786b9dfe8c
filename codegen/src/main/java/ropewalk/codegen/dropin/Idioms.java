package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import ropewalk.codegen.scop.Symbols;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;

/** Numbers arrays from zero, as C does, and spells the conditionals that are conjunctions or disjunctions as such. */
record Idioms(CellExpressions expressions, Symbols symbols) {
    List<Statement> applied(List<Statement> statements) {
        return Rewrite.allExpressions(statements, held -> Rewrite.bottomUp(held, part -> connective(fromZero(part))));
    }

    private Expr fromZero(Expr part) {
        if (!(part instanceof Expr.Apply cell && Exprs.is(cell, Primitive.CELL))) {
            return part;
        }
        List<Expr> operands = new ArrayList<>(cell.operands());
        List<Declaration.Dimension> dimensions = expressions
                .declarationOf((Variable) cell.operand(0))
                .map(Declaration::dimensions)
                .orElse(List.of());
        for (int k = 0; k < dimensions.size() && k + 1 < operands.size(); k++) {
            Expr low = dimensions.get(k).low();
            if (Exprs.valueOf(low).orElse(1) != 0) {
                operands.set(
                        k + 1,
                        symbols.expression(symbols.form(cell.operand(k + 1)).minus(symbols.form(low))));
            }
        }
        return cell.with(operands);
    }

    private static Expr connective(Expr part) {
        if (part instanceof Expr.Apply choice && Exprs.is(choice, Primitive.CHOOSE)) {
            if (choice.operand(2).equals(Exprs.FALSE)) {
                return Expr.Apply.of(Primitive.AND, part.type(), choice.operand(0), choice.operand(1));
            } else if (choice.operand(1).equals(Exprs.TRUE)) {
                return Expr.Apply.of(Primitive.OR, part.type(), choice.operand(0), choice.operand(2));
            }
        }
        return part;
    }
}
