package ropewalk.regions;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.SetExprs;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;
import ropewalk.sets.Relation;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Moves a live range into another array.
 *
 * @param leading the subscripts that come before the variable's own, as the source would have them
 * @param forms the same, as the sets have them
 */
record Relocation(LiveRange range, Variable array, List<Expr> leading, List<Affine> forms, Unit unit) {
    /** Into the element that a write stores. */
    static Relocation into(Access store, LiveRange range, Unit unit) {

        return new Relocation(
                range,
                store.array(),
                Cells.subscriptsOf(store.cell()),
                store.subscripts().stream().map(Optional::orElseThrow).toList(),
                unit);
    }

    /** Into a new temporary, which joins the memory. So many inner loops index it, and the others use it again. */
    static Relocation expanded(LiveRange range, int indexing, Scop scop, Map<Variable, Memory> memory) {
        Declaration old = range.memory().declaration();
        int depth = range.loops().size();
        List<ScopLoop> loops = range.loops().subList(depth - indexing, depth);
        Relation touched = Iterations.elements(range.accesses(), depth, access -> true, Access::elements);
        List<Declaration.Dimension> hull = IntStream.range(
                        0, touched.pairs().dimensions().size())
                .mapToObj(dimension -> SetExprs.hull(touched.pairs(), dimension, scop.parameters()))
                .toList();
        List<Declaration.Dimension> dimensions =
                Lists.concat(hull.subList(depth - indexing, depth), old.slowestFirst(hull.subList(depth, hull.size())));
        String name = loops.stream()
                .map(ScopLoop::name)
                .collect(Collectors.joining("", old.variable().name() + "_", ""));
        Variable array = new Variable(name, new Type.Dense(old.storage().type(), dimensions.size()));
        memory.put(
                array,
                new Memory(
                        new Declaration(
                                array,
                                old.storage(),
                                dimensions,
                                Declaration.Order.ROW_MAJOR,
                                Declaration.Scope.LOCAL,
                                Declaration.Sharing.NONE,
                                List.of(),
                                old.span()),
                        List.of(),
                        Memory.Life.TEMPORARY));
        return new Relocation(
                range,
                array,
                loops.stream().<Expr>map(loop -> loop.source().counter()).toList(),
                loops.stream().map(loop -> Affine.variable(loop.name())).toList(),
                scop.unit());
    }

    Instruction apply(Instruction old) {
        List<Access> accesses = old.accesses().stream()
                .map(access -> access.array().equals(range.variable()) ? moved(access) : withCell(access))
                .toList();
        return new Instruction(
                old.name(),
                old.loops(),
                old.position(),
                old.domain(),
                Steps.withExpressions(old.body(), this::expression),
                accesses,
                old.span());
    }

    /** An instruction that repeats some instances of a write in the variable itself. */
    Instruction copyOut(Instruction writer, Access write, IntegerSet instances) {
        Access store = new Access(
                write.array(),
                true,
                write.cell(),
                write.subscripts(),
                write.elements().intersectDomain(instances),
                true,
                write.text(),
                write.span());
        Access load = moved(new Access(
                write.array(),
                false,
                write.cell(),
                write.subscripts(),
                store.elements(),
                true,
                write.text(),
                write.span()));
        return new Instruction(
                writer.name(),
                writer.loops(),
                writer.position(),
                instances,
                List.of(new Step.Assign(store.cell(), load.cell(), writer.span())),
                List.of(load, store),
                writer.span());
    }

    private Access withCell(Access access) {
        return new Access(
                access.array(),
                access.writes(),
                expression(access.cell()),
                access.subscripts(),
                access.elements(),
                access.certain(),
                access.text(),
                access.span());
    }

    private Access moved(Access access) {
        Relation old = access.elements();
        List<String> added = IntStream.range(0, forms.size())
                .mapToObj(index -> "e." + (index + 1))
                .toList();
        List<Constraint> values = IntStream.range(0, forms.size())
                .mapToObj(index -> Constraint.equal(Affine.variable(added.get(index)), forms.get(index)))
                .toList();
        IntegerSet extended = Relation.of(old.pairs().dimensions(), added, List.of(), values)
                .intersectDomain(old.pairs())
                .pairs();
        Declaration declaration = range.memory().declaration();
        IntegerSet pairs = extended.project(
                Lists.concat(old.inputs(), Lists.concat(added, declaration.slowestFirst(old.outputs()))));
        Expr cell = expression(access.cell());
        return new Access(
                array,
                access.writes(),
                cell,
                Lists.concat(forms.stream().map(Optional::of).toList(), declaration.slowestFirst(access.subscripts())),
                Relation.of(pairs, old.inputs().size()),
                access.certain(),
                Wording.of(cell, unit),
                access.span());
    }

    private Expr expression(Expr old) {
        if (!Cells.rootOf(old).equals(Optional.of(range.variable()))) {
            return Rewrite.operands(old, this::expression);
        }
        List<Expr> own = Cells.subscriptsOf(old).stream().map(this::expression).toList();
        return Cells.of(
                array,
                Lists.concat(leading, range.memory().declaration().slowestFirst(own)),
                old instanceof Expr.Apply cell ? cell.span() : Span.NONE);
    }
}
