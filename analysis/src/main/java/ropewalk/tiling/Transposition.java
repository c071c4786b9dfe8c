package ropewalk.tiling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Revision;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.SetExprs;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Rewrites a region so that some reads of matrices go to transposed copies. A copy is filled just before the reader's
 * nest, and whatever in the nest writes a value for the reader then writes it to the copy too.
 */
final class Transposition {
    private final Scop scop;
    private final List<Declaration> counters = new ArrayList<>();
    private final Map<Variable, Memory> memory;
    private final Map<Instruction, Instruction> rewritten = new LinkedHashMap<>();

    /** New instructions with the old one that each comes before, or after. */
    private final List<Map.Entry<Instruction, Instruction>> before = new ArrayList<>();

    private final List<Map.Entry<Instruction, Instruction>> after = new ArrayList<>();

    Transposition(Scop scop) {
        this.scop = scop;
        this.memory = new LinkedHashMap<>(scop.memory());
        scop.instructions().forEach(instruction -> rewritten.put(instruction, instruction));
    }

    /** The flows are all those to the read from within its nest, and {@code older} says whether it sees other values. */
    void add(Instruction reader, Access read, List<Dependence> flows, boolean older) {
        Map<Instruction, Access> writes = new LinkedHashMap<>();
        flows.forEach(flow -> writes.put(flow.source(), flow.from()));
        IntegerSet elements = read.elements().range().coalesce();
        Variable copy = declare(
                read.array(),
                writes.values().stream().map(write -> write.elements().range()).reduce(elements, IntegerSet::union));
        Instruction old = Objects.requireNonNull(rewritten.get(reader));
        Access moved = mirrored(reader.loops(), read, copy, false);
        List<Step> body = old.body().stream()
                .map(step -> Steps.rebuild(step, held -> replaced(held, read.cell(), moved.cell()), block -> block))
                .toList();
        List<Access> accesses = old.accesses().stream()
                .map(access -> access.equals(read) ? moved : access)
                .toList();
        rewritten.put(
                reader,
                new Instruction(old.name(), old.loops(), old.position(), old.domain(), body, accesses, old.span()));
        writes.forEach(
                (writer, write) -> after.add(Map.entry(writer, copying(writer.loops(), writer.domain(), write, copy))));
        if (older) {
            Instruction first = scop.instructions().stream()
                    .filter(other -> other.sharedDepth(reader) > 0)
                    .findFirst()
                    .orElseThrow();
            before.add(Map.entry(first, filling(reader, read, elements, copy)));
        }
    }

    Scop result() {
        if (memory.size() == scop.memory().size()) {
            return scop;
        }
        List<Instruction> instructions = new ArrayList<>();
        rewritten.forEach((old, current) -> {
            before.stream()
                    .filter(entry -> entry.getKey().equals(old))
                    .forEach(entry -> instructions.add(entry.getValue()));
            instructions.add(current);
            after.stream()
                    .filter(entry -> entry.getKey().equals(old))
                    .forEach(entry -> instructions.add(entry.getValue()));
        });
        return Revision.of(scop, instructions, memory, counters);
    }

    private Variable declare(Variable array, IntegerSet elements) {
        Declaration old = scop.memoryOf(array).declaration();
        Variable copy = new Variable(
                array.name() + "_transposed", new Type.Dense(old.storage().type(), 2));
        List<Declaration.Dimension> dimensions =
                List.of(SetExprs.hull(elements, 1, scop.parameters()), SetExprs.hull(elements, 0, scop.parameters()));
        Declaration declaration = new Declaration(
                copy,
                old.storage(),
                Stride.slowestFirst(scop.memoryOf(array), dimensions),
                Declaration.Order.ROW_MAJOR,
                Declaration.Scope.LOCAL,
                Declaration.Sharing.NONE,
                List.of(),
                old.span());
        memory.put(copy, new Memory(declaration, List.of(), Memory.Life.TEMPORARY));
        return copy;
    }

    /** A nest of its own over the elements, whose counters are named as the reader's first two. */
    private Instruction filling(Instruction reader, Access read, IntegerSet elements, Variable copy) {
        List<String> names = reader.domain().dimensions().subList(0, 2);
        IntegerSet domain = IntegerSet.universe(names).intersect(elements);
        List<ScopLoop> loops = new ArrayList<>();
        for (String name : names) {
            Declaration.Dimension range = SetExprs.hull(domain, loops.size(), scop.parameters());
            Type.Scalar type = (Type.Scalar) range.low().type();
            Variable counter = new Variable(name, type);
            counters.add(Declaration.local(counter, Storage.of(type), Span.NONE));
            Expr last = Exprs.add(Exprs.add(range.low(), Objects.requireNonNull(range.extent())), -1);
            Step.Count loop = new Step.Count(
                    counter,
                    range.low(),
                    last,
                    Exprs.constant(type, 1),
                    Step.Direction.UP,
                    true,
                    List.of(),
                    read.span());
            loops.add(new ScopLoop(name, loops.size(), 1, loop));
        }
        Access element = new Access(
                read.array(),
                false,
                scop.memoryOf(read.array())
                        .cell(loops.stream()
                                .<Expr>map(loop -> loop.source().counter())
                                .toList()),
                names.stream().map(name -> Optional.of(Affine.variable(name))).toList(),
                Relation.identity(names).intersectDomain(domain),
                true,
                read.text(),
                read.span());
        return copying(List.copyOf(loops), domain, element, copy);
    }

    private Instruction copying(List<ScopLoop> loops, IntegerSet domain, Access element, Variable copy) {
        Access load = new Access(
                element.array(),
                false,
                element.cell(),
                element.subscripts(),
                element.elements(),
                true,
                element.text(),
                element.span());
        Access store = mirrored(loops, element, copy, true);
        String name = "S" + (scop.instructions().size() + before.size() + after.size() + 1);
        List<Step> body = List.of(new Step.Assign(store.cell(), load.cell(), element.span()));
        return new Instruction(name, loops, List.of(), domain, body, List.of(load, store), element.span());
    }

    private Access mirrored(List<ScopLoop> loops, Access access, Variable copy, boolean writes) {
        Memory matrix = scop.memoryOf(access.array());
        Map<String, Expr> values = new HashMap<>(scop.parameters());
        loops.forEach(loop -> values.put(loop.name(), loop.source().counter()));
        Expr cell = Objects.requireNonNull(memory.get(copy))
                .cell(swapped(matrix, access.subscripts()).stream()
                        .map(subscript -> SetExprs.of(subscript.orElseThrow(), values))
                        .toList());
        Relation elements = access.elements();
        List<String> order = Stream.concat(elements.inputs().stream(), swapped(matrix, elements.outputs()).stream())
                .toList();
        return new Access(
                copy,
                writes,
                cell,
                swapped(matrix, access.subscripts()),
                Relation.of(elements.pairs().project(order), elements.inputs().size()),
                true,
                "the copy of " + access.text(),
                access.span());
    }

    /** The subscripts of a row-major copy whose contiguous one is the matrix's other. */
    private static <T> List<T> swapped(Memory matrix, List<T> subscripts) {
        List<T> order = Stride.slowestFirst(matrix, subscripts);
        return List.of(order.get(1), order.get(0));
    }

    private static Expr replaced(Expr expression, Expr cell, Expr replacement) {
        return Exprs.same(expression, cell)
                ? replacement
                : Rewrite.operands(expression, operand -> replaced(operand, cell, replacement));
    }
}
