package ropewalk.spread;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Makes every access of a region certain. A rank is sent all that it may read. It is also sent all that it may write, and
 * passes all of that on, changed or not, so a possible write counts as a read and a write.
 */
final class Certainty {
    private final Scop scop;
    private final Map<String, Expr> parameters;

    private Certainty(Scop scop) {
        this.scop = scop;
        this.parameters = new LinkedHashMap<>(scop.parameters());
    }

    /** The instructions keep their names. The bounds of arrays may be added to the parameters. */
    static Scop of(Scop scop) {
        if (accesses(scop).stream().allMatch(Access::certain)) {
            return scop;
        }
        Certainty certainty = new Certainty(scop);
        List<Instruction> instructions =
                scop.instructions().stream().map(certainty::certain).toList();
        return scop.with(certainty.parameters, instructions);
    }

    private static List<Access> accesses(Scop scop) {
        return scop.instructions().stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .toList();
    }

    private Instruction certain(Instruction instruction) {
        List<Access> accesses = new ArrayList<>();
        for (Access access : instruction.accesses()) {
            if (access.certain()) {
                accesses.add(access);
                continue;
            }
            Relation elements = withinArray(access);
            accesses.add(certain(access, false, elements));
            if (access.writes()) {
                accesses.add(certain(access, true, elements));
            }
        }
        return new Instruction(
                instruction.name(),
                instruction.loops(),
                instruction.position(),
                instruction.domain(),
                instruction.body(),
                accesses,
                instruction.span());
    }

    private static Access certain(Access access, boolean writes, Relation elements) {
        return new Access(
                access.array(),
                writes,
                access.cell(),
                access.subscripts(),
                elements,
                true,
                access.text(),
                access.span());
    }

    /** A guard on data may be all that keeps a subscript within its bounds, and what lies outside must not be copied. */
    private Relation withinArray(Access access) {
        Memory memory = scop.memoryOf(access.array());
        List<String> element = Axes.ELEMENT.names(memory.rank());
        if (element.isEmpty() || access.elements().range().isSubsetOf(surelyTouched(access.array(), element))) {
            return access.elements();
        }
        List<Constraint> bounds = new ArrayList<>();
        for (Declaration.Dimension dimension : memory.declaration().dimensions()) {
            Expr extent = dimension.extent();
            if (extent == null || !memory.pitches().isEmpty()) {
                throw new Unspreadable("nothing says how far " + access.text() + " may reach");
            }
            Affine index = Axes.ELEMENT.at(bounds.size() / 2);
            Affine low = affine(dimension.low(), access.array());
            bounds.add(Constraint.atLeast(index, low));
            bounds.add(Constraint.atMost(
                    index, low.plus(affine(extent, access.array())).plus(-1)));
        }
        return access.elements().intersectRange(IntegerSet.of(element, List.of(), bounds));
    }

    private IntegerSet surelyTouched(Variable array, List<String> element) {
        return accesses(scop).stream()
                .filter(access -> access.certain() && access.array().equals(array))
                .map(access -> access.elements().range())
                .reduce(IntegerSet.empty(element), IntegerSet::union);
    }

    private Affine affine(Expr bound, Variable array) {
        if (Exprs.valueOf(bound).isPresent()) {
            return Affine.of(Exprs.valueOf(bound).getAsLong());
        }
        for (Map.Entry<String, Expr> parameter : parameters.entrySet()) {
            if (Exprs.same(parameter.getValue(), bound)) {
                return Affine.variable(parameter.getKey());
            }
        }
        if (bound instanceof Expr.Apply sum && (Exprs.is(sum, Primitive.ADD) || Exprs.is(sum, Primitive.SUBTRACT))) {
            Affine right = affine(sum.operand(1), array);
            return affine(sum.operand(0), array).plus(Exprs.is(sum, Primitive.ADD) ? right : right.negate());
        }
        String name = array.name() + ".bound" + parameters.size();
        parameters.put(name, bound);
        return Affine.variable(name);
    }
}
