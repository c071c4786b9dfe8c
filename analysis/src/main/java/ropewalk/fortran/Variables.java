package ropewalk.fortran;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.TypeName;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.parsing.Parsing;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.procedure.Declaration.Sharing;
import ropewalk.procedure.Step;
import ropewalk.procedure.Storage;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Works out the variables and constants of one file, each when it is first needed. */
final class Variables {
    /** The procedures that no unit contains. */
    final Map<String, Scope> externals = new HashMap<>();

    private final Map<Entity, Layout> layouts = new HashMap<>();
    private final Map<Entity, Variable> variables = new LinkedHashMap<>();
    private final Map<Entity, Expr> constants = new HashMap<>();
    private final Map<Entity, List<Dimension>> snapshots = new HashMap<>();
    private final Map<Variable, Declaration> madeUp = new LinkedHashMap<>();
    private final Set<Entity> underWay = new HashSet<>();
    private int depth;

    /** Bounds the recursion through expressions and the declarations that they lead to. */
    <T> T nested(Span span, Supplier<T> work) {
        try {
            if (++depth > Parsing.DEPTH_LIMIT) {
                throw Parsing.tooDeep(span);
            }
            return work.get();
        } finally {
            depth--;
        }
    }

    /** Works on an entity's definition, which must not lead back to it. */
    <T> T defining(Entity entity, Supplier<T> work) {
        if (!underWay.add(entity)) {
            throw new CompileError(entity.span, entity.name + " is defined in terms of itself");
        }
        try {
            return nested(entity.span, work);
        } catch (Unanalysable cause) {
            entity.obstruct("depends on " + cause.phrase());
            throw cause;
        } finally {
            underWay.remove(entity);
        }
    }

    static void requireAnalysable(Entity entity) {
        String obstacle = entity.obstacle != null ? entity.obstacle : entity.original.obstacle;
        if (obstacle != null) {
            throw new Unanalysable(obstacle);
        }
    }

    Expr constant(Entity entity) {
        requireAnalysable(entity);
        Expr value = constants.get(entity);
        if (value == null) {
            Term initialiser = entity.initialiser;
            if (initialiser == null) {
                throw new CompileError(entity.span, "the constant " + entity.name + " has no value");
            }
            Storage storage = layout(entity).storage();
            value = defining(
                    entity,
                    () -> Operators.assignable(
                            new Expressions(this, entity.owner).constant(initialiser),
                            storage.type(),
                            initialiser.span()));
            constants.put(entity, value);
        }
        return value;
    }

    Layout layout(Entity entity) {
        requireAnalysable(entity);
        Layout layout = layouts.get(entity.original);
        if (layout == null) {
            layout = arrange(entity);
            layouts.put(entity, layout);
        }
        return layout;
    }

    Optional<Layout> layoutIfKnown(Entity entity) {
        try {
            return Optional.of(layout(entity));
        } catch (Unanalysable cause) {
            return Optional.empty();
        }
    }

    private Layout arrange(Entity entity) {
        if (entity.dummy && entity.is(Keyword.EXTERNAL)) {
            entity.obstruct("is a dummy procedure");
        }
        requireAnalysable(entity);
        TypeName type = entity.owner.typeOf(entity);
        boolean allocatable = entity.is(Keyword.ALLOCATABLE);
        switch (type.base()) {
            case CHARACTER -> entity.obstruct("is of type CHARACTER");
            case COMPLEX, DOUBLE_COMPLEX -> entity.obstruct("is of type COMPLEX");
            case TYPE, CLASS -> entity.obstruct("is of a derived type");
            case PROCEDURE -> entity.obstruct("is a procedure");
            default -> {}
        }
        boolean result = entity.equals(entity.owner.result);
        if (allocatable && (entity.dummy || !entity.isArray())) {
            entity.obstruct("is an allocatable " + (entity.dummy ? "argument" : "scalar"));

        } else if (result && entity.isArray()) {
            entity.obstruct("is an array that a function returns");
        }
        requireAnalysable(entity);
        Layout layout = defining(entity, () -> measure(entity, type));
        boolean transitory = entity.dummy
                || result
                || entity.owner.has(Keyword.RECURSIVE)
                || (layout.size().isEmpty() && !allocatable);
        if (entity.owner.shares(entity) && transitory && !entity.isConstant()) {
            entity.obstruct("an internal procedure shares with its host");
        }
        requireAnalysable(entity);
        return layout;
    }

    private Layout measure(Entity entity, TypeName type) {
        Expressions expressions = new Expressions(this, entity.owner);
        Storage storage = Kinds.storage(type, expressions);
        List<Dimension> dimensions = new ArrayList<>();
        List<Variable> descriptor = new ArrayList<>();
        for (Term bound : entity.bounds) {
            Term first = bound instanceof Term.Range range ? range.first() : null;
            Term last = bound instanceof Term.Range range ? range.last() : bound;
            Expr low = first == null ? Expr.Constant.of(1) : expressions.index(first);
            Expr extent = null;
            if (last == null) {
                if (entity.is(Keyword.ALLOCATABLE)) {
                    low = describe(entity, "_low" + (dimensions.size() + 1), descriptor);
                } else if (!entity.dummy) {
                    throw new CompileError(
                            bound.span(), "only an argument or an allocatable array may leave its shape open");
                }
                extent = describe(entity, "_size" + (dimensions.size() + 1), descriptor);
            } else if (entity.is(Keyword.ALLOCATABLE)) {
                throw new CompileError(bound.span(), "an allocatable array has only a colon for each dimension");
            } else if (!(last instanceof Term.Star)) {
                extent = Exprs.add(Exprs.subtract(expressions.index(last), low), 1);
            } else if (!entity.dummy) {
                throw new Unanalysable("a size that is left open");
            }
            if (entity.dummy) {
                Stream.of(low, Objects.requireNonNullElse(extent, low))
                        .forEach(part -> requireKnownOnEntry(part, entity, bound.span()));
            }
            dimensions.add(new Dimension(low, extent));
        }
        return new Layout(storage, List.copyOf(dimensions), List.copyOf(descriptor));
    }

    private void requireKnownOnEntry(Expr bound, Entity array, Span span) {
        Set<Variable> used = Trees.free(bound);
        variables.forEach((entity, variable) -> {
            if (used.contains(variable)
                    && entity.owner.equals(array.owner)
                    && !(entity.dummy || entity.is(Keyword.COMMON) || entity.is(Keyword.PARAMETER))) {
                throw new CompileError(
                        span, "the bounds of " + array.name + " use " + entity.name + ", which is not an argument");
            }
        });
    }

    private static Variable describe(Entity array, String suffix, List<Variable> descriptor) {
        Variable variable = new Variable(array.name + suffix, Type.Scalar.INTEGER);
        descriptor.add(variable);
        return variable;
    }

    /** An entity's variable, which is a mere token if the entity is unanalysable. */
    Variable variable(Entity entity) {
        Layout layout = layoutIfKnown(entity.original).orElse(Layout.UNKNOWN);
        return variables.computeIfAbsent(entity.original, original -> {
            layouts.putIfAbsent(original, layout);
            return new Variable(original.name, layout.type());
        });
    }

    Optional<Variable> variableIfUsed(Entity entity) {
        return Optional.ofNullable(variables.get(entity.original));
    }

    /** The layout of a variable that has been made. */
    Layout layoutOfUsed(Entity entity) {
        return layouts.getOrDefault(entity.original, Layout.UNKNOWN);
    }

    /** An array's bounds for use in statements. They are fixed on entry, though the variables in them may change. */
    List<Dimension> boundsOnEntry(Entity array) {
        Layout layout = layout(array);
        return snapshots.computeIfAbsent(array, key -> {
            Set<Variable> fixed = new HashSet<>(layout.descriptor());
            for (Entity dummy : array.owner.dummies) {
                fixed.addAll(layoutOfUsed(dummy).descriptor());
                variableIfUsed(dummy).filter(variable -> dummy.readOnly).ifPresent(fixed::add);
            }
            return layout.dimensions().stream()
                    .map(dimension -> new Dimension(
                            snapshot(array, dimension.low(), fixed),
                            dimension.extent() == null ? null : snapshot(array, dimension.extent(), fixed)))
                    .toList();
        });
    }

    private Expr snapshot(Entity array, Expr bound, Set<Variable> fixed) {
        if (fixed.containsAll(Trees.free(bound))) {
            return bound;
        }
        Variable copy = makeUp(array.name + "_bound", Type.Scalar.INTEGER, List.of(), array.span);
        array.owner.entry.add(new Step.Declare(copy, array.span));
        array.owner.entry.add(new Step.Assign(copy, bound, array.span));
        return copy;
    }

    /** The made-up variables that hold an array's bounds, each with the way to ask for it. */
    Map<Variable, Vocabulary.Inquiry> inquiries(Entity array, String name) {
        Layout layout = layoutOfUsed(array);
        List<Dimension> dimensions = snapshots.getOrDefault(array, layout.dimensions());
        Map<Variable, Vocabulary.Inquiry> found = new HashMap<>();
        for (int k = 0; k < dimensions.size(); k++) {
            if (dimensions.get(k).low() instanceof Variable low) {
                found.put(low, new Vocabulary.Inquiry("lbound", name, k + 1));
            }
            if (dimensions.get(k).extent() instanceof Variable extent) {
                found.put(extent, new Vocabulary.Inquiry("size", name, k + 1));
            }
        }
        found.keySet()
                .removeIf(bound ->
                        !madeUp.containsKey(bound) && !layout.descriptor().contains(bound));
        return found;
    }

    /** A local of the compiler's own, indexed from 1. */
    Variable makeUp(String name, Type element, List<Expr> shape, Span span) {
        Layout layout = new Layout(
                Storage.of((Type.Scalar) element),
                shape.stream()
                        .map(extent -> new Dimension(Expr.Constant.of(1), extent))
                        .toList(),
                List.of());
        Variable variable = new Variable(name, layout.type());
        madeUp.put(variable, declaration(variable, layout, Declaration.Scope.LOCAL, Sharing.NONE, List.of(), span));
        return variable;
    }

    Declaration.Scope scopeOf(Entity entity) {
        Scope owner = entity.owner;
        if (entity.dummy) {
            return entity.is(Keyword.VALUE) ? Declaration.Scope.PARAMETER : Declaration.Scope.REFERENCE;
        }
        boolean automatic = layoutOfUsed(entity).size().isEmpty() && !entity.is(Keyword.ALLOCATABLE);
        boolean lasts =
                Stream.of(Keyword.SAVE, Keyword.COMMON, Keyword.PARAMETER).anyMatch(entity::is)
                        || entity.initialiser != null
                        || owner.unit.kind() == Keyword.MODULE
                        || owner.imported.containsValue(entity)
                        || owner.shares(entity)
                        || owner.defaults.contains(Keyword.SAVE);
        return lasts && !automatic && !entity.equals(owner.result) ? Declaration.Scope.GLOBAL : Declaration.Scope.LOCAL;
    }

    Set<Variable> common() {
        return variables.entrySet().stream()
                .filter(entry -> entry.getKey().is(Keyword.COMMON))
                .map(Map.Entry::getValue)
                .collect(Collectors.toUnmodifiableSet());
    }

    Map<Variable, Declaration> declarations() {
        List<Declaration> all = new ArrayList<>();
        variables.forEach((entity, variable) -> {
            Layout layout = layoutOfUsed(entity);
            Declaration.Scope scope = scopeOf(entity);
            for (Variable part : layout.descriptor()) {
                all.add(declaration(
                        part,
                        new Layout(Storage.INT32, List.of(), List.of()),
                        entity.dummy ? Declaration.Scope.PARAMETER : scope,
                        Sharing.NONE,
                        List.of(),
                        entity.span));
            }
            Sharing target = entity.dummy ? Sharing.POINTER : Sharing.TARGET;
            Sharing sharing = entity.is(Keyword.TARGET) ? target : Sharing.NONE;
            all.add(declaration(variable, layout, scope, sharing, initial(entity, layout), entity.span));
        });
        all.addAll(madeUp.values());
        all.sort(Comparator.comparingInt(declaration -> declaration.span().start()));
        Map<Variable, Declaration> declarations = new LinkedHashMap<>();
        all.forEach(declaration -> declarations.put(declaration.variable(), declaration));
        return Collections.unmodifiableMap(declarations);
    }

    private static List<Expr> initial(Entity entity, Layout layout) {
        Expr zero = Exprs.number(layout.storage().type(), 0);
        return IntStream.range(0, entity.data.isEmpty() ? 0 : entity.data.lastKey() + 1)
                .mapToObj(place -> entity.data.getOrDefault(place, zero))
                .toList();
    }

    private static Declaration declaration(
            Variable variable, Layout layout, Declaration.Scope scope, Sharing sharing, List<Expr> initial, Span span) {
        return new Declaration(
                variable,
                layout.storage(),
                layout.dimensions(),
                Declaration.Order.COLUMN_MAJOR,
                scope,
                sharing,
                initial,
                span);
    }
}
