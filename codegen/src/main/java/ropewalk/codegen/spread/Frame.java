package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.codegen.scop.Footprint;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Storage;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.types.Type;

/**
 * The variables of the routine in which every rank runs a region. It has its own copy of each of the user's, and takes
 * the scalars among them, and the bounds of the arrays, from slots that rank 0 fills.
 */
final class Frame {
    /** A scalar that the routine takes, and its value where the region stands in the user's procedure. */
    record Input(Variable variable, int slot, Expr atSite) {}

    private final Scop scop;
    private final List<Input> inputs = new ArrayList<>();
    private final Map<Variable, Variable> copies = new LinkedHashMap<>();
    private final Map<Variable, Declaration> declarations = new LinkedHashMap<>();
    private final Map<String, Expr> parameters = new LinkedHashMap<>();
    private final Map<Variable, Integer> slots = new HashMap<>();
    private final List<Variable> arrays = new ArrayList<>();
    private final Map<Variable, Expr> rowLengths = new HashMap<>();
    private int slotCount;

    Frame(Scop scop) {
        this.scop = scop;
        scop.parameters().forEach((name, value) -> {
            Variable taken = input(value instanceof Variable named ? named.name() : "size", value);
            parameters.put(name, taken);
            if (value instanceof Variable named) {
                copies.putIfAbsent(named, taken);
            }
        });
        scop.memory().forEach((variable, memory) -> {
            if (memory.declaration().isArray()) {
                arrays.add(variable);
                shape(memory);
            }
        });
    }

    private Variable input(String name, Expr atSite) {
        Variable taken = new Variable(name, atSite.type());
        inputs.add(new Input(taken, slotCount++, atSite));
        return taken;
    }

    private void shape(Memory memory) {
        Declaration array = memory.declaration();
        boolean own = memory.life() == Memory.Life.TEMPORARY;
        List<Declaration.Dimension> dimensions = new ArrayList<>();
        for (Declaration.Dimension dimension : array.dimensions()) {
            int d = dimensions.size();
            Expr extent = dimension.extent();
            dimensions.add(
                    own
                            ? extent == null ? touched(memory, d) : inside(dimension)
                            : new Declaration.Dimension(
                                    bound(array, dimension.low(), Primitive.LOWER_BOUND, d),
                                    d == slowestOf(array) ? null : bound(array, extent, Primitive.SIZE, d)));
        }
        Variable copy = new Variable(array.variable().name(), array.variable().type());
        copies.put(array.variable(), copy);
        declare(array, copy, dimensions, own ? Declaration.Scope.LOCAL : Declaration.Scope.REFERENCE);
    }

    /** The part of a dimension that the region touches. */
    Declaration.Dimension touched(Memory memory, int dimension) {
        SetLowering sets = new SetLowering(forms().names());
        return new Footprint(scop, memory)
                .reach(dimension, sets)
                .map(reach -> inside(new Declaration.Dimension(reach.low(), sets.length(reach))))
                .orElseThrow();
    }

    Declaration.Dimension inside(Declaration.Dimension dimension) {
        return new Declaration.Dimension(inside(dimension.low()), inside(Objects.requireNonNull(dimension.extent())));
    }

    /** A bound is asked of the array, since the variables that gave it may have changed since. */
    private Expr bound(Declaration array, @Nullable Expr declared, Primitive which, int dimension) {
        if (declared instanceof Expr.Constant) {
            return declared;
        }
        Variable bound = input(
                array.variable().name() + (which == Primitive.SIZE ? "_size" : "_low") + (dimension + 1),
                Expr.Apply.of(which, Type.Scalar.INTEGER, array.variable(), Calls.number(dimension)));
        if (which == Primitive.SIZE && declared != null) {
            rowLengths.put(bound, declared);
        }
        return bound;
    }

    /** What the user has declared for an input that is the length of a row, if that is made of some of these macros. */
    Optional<Expr> declaredIn(Set<String> macros, Input input) {
        return Optional.ofNullable(rowLengths.get(input.variable()))
                .filter(length -> Trees.free(length).stream()
                        .allMatch(variable -> macros.contains(variable.name())
                                && scop.unit().declarationOf(variable).scope() == Declaration.Scope.MACRO));
    }

    static int slowestOf(Declaration array) {
        return array.slowestFirst(
                        IntStream.range(0, array.dimensions().size()).boxed().toList())
                .get(0);
    }

    /** Declares a variable that is like another but for its bounds. */
    void declare(Declaration like, Variable variable, List<Declaration.Dimension> dimensions, Declaration.Scope scope) {
        declare(new Declaration(
                variable,
                like.storage(),
                dimensions,
                like.order(),
                scope,
                Declaration.Sharing.NONE,
                List.of(),
                like.span()));
    }

    void declare(Declaration declaration) {
        declarations.put(declaration.variable(), declaration);
    }

    /** An expression of the user's procedure, in the routine's variables. */
    Expr inside(Expr expression) {
        Map<Variable, Expr> values = new HashMap<>();
        Trees.free(expression).stream()
                .filter(this::isUsers)
                .forEach(variable -> values.put(variable, taken(variable)));
        return Trees.substitute(expression, values);
    }

    boolean isUsers(Variable variable) {
        return scop.memory().containsKey(variable) || scop.unit().declarations().containsKey(variable);
    }

    /** The copy of a variable, which starts with the user's value unless it was made {@link #local}. */
    Variable taken(Variable variable) {
        Variable copy = copies.get(variable);
        if (copy == null) {
            copy = input(variable.name(), variable);
            slots.put(variable, slotCount - 1);
            copied(variable, copy);
        }
        return copy;
    }

    /** Makes the copy of a scalar whose first value does not matter, and gives the statements that introduce it. */
    List<Statement> local(Variable variable) {
        Variable copy = new Variable(variable.name(), variable.type());
        copied(variable, copy);
        return List.of(new Statement.Declare(copy), new Statement.Assign(copy, Exprs.number(copy.type(), 0)));
    }

    private void copied(Variable scalar, Variable copy) {
        copies.put(scalar, copy);
        Memory memory = scop.memory().get(scalar);
        Declaration user = memory != null
                ? memory.declaration()
                : scop.unit().declarations().get(scalar);
        Storage storage = user != null ? user.storage() : Storage.of((Type.Scalar) scalar.type());
        declare(Declaration.local(copy, storage, scop.span()));
    }

    /** The slot in which one of the region's scalars travels. */
    int slotOf(Variable scalar) {
        return slots.computeIfAbsent(scalar, unused -> slotCount++);
    }

    int slotCount() {
        return slotCount;
    }

    /** The number under which an array is bound. */
    int numberOf(Variable array) {
        return 1 + arrays.indexOf(array);
    }

    /** The user's. */
    List<Variable> arrays() {
        return arrays;
    }

    List<Input> inputs() {
        return inputs;
    }

    Map<Variable, Variable> copies() {
        return copies;
    }

    Map<Variable, Declaration> declarations() {
        return declarations;
    }

    /** Of the copy of one of the user's arrays. */
    Declaration shapeOf(Variable array) {
        return Objects.requireNonNull(declarations.get(taken(array)));
    }

    Storage storageOf(Variable variable) {
        return scop.memoryOf(variable).declaration().storage();
    }

    Map<String, Expr> parameters() {
        return parameters;
    }

    Forms forms() {
        return new Forms(Type.Scalar.LONG, name -> Objects.requireNonNull(parameters.get(name), name));
    }

    /** The variable or the cell of an element, whose coordinates are in the order of the sets. */
    Expr cell(Variable array, List<Expr> element) {
        Memory memory = scop.memoryOf(array);
        List<Expr> pitches = memory.pitches().stream()
                .map(pitch -> Calls.wide(inside(pitch)))
                .toList();
        return element.isEmpty() ? taken(array) : new Memory(shapeOf(array), pitches, memory.life()).cell(element);
    }

    /** How many elements a cell is from the first of its array. */
    Expr offset(Variable array, Expr cell) {
        Declaration shape = shapeOf(array);
        List<Expr> subscripts = ((Expr.Apply) cell).operands();
        Expr offset = Calls.wide(Calls.ZERO);
        for (int d : shape.slowestFirst(
                IntStream.range(0, shape.dimensions().size()).boxed().toList())) {
            Declaration.Dimension dimension = shape.dimensions().get(d);
            Expr index = Exprs.subtract(Calls.wide(subscripts.get(d + 1)), Calls.wide(dimension.low()));
            offset = d == slowestOf(shape)
                    ? index
                    : Exprs.add(Exprs.multiply(offset, Calls.wide(Objects.requireNonNull(dimension.extent()))), index);
        }
        return offset;
    }
}
