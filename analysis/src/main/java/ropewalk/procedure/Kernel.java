package ropewalk.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.types.Type;

/**
 * A procedure as a program of its own, from FIBRE to FIBRE. Its results are its value if it has one, then its outputs,
 * then, if it prints, one array of all the numbers that it printed.
 *
 * @param inputs its parameters; unless it is a main program, also the file's globals that it uses and that have no
 *     initialiser
 * @param outputs the inputs that it may change for its caller
 */
public record Kernel(
        Unit unit, Procedure procedure, List<Declaration> inputs, List<Declaration> outputs, boolean prints) {

    public static Kernel of(Unit unit, Procedure procedure) {
        Effects effects = new Effects(unit);
        List<Declaration> inputs = new ArrayList<>();
        procedure.parameters().forEach(parameter -> inputs.add(unit.declarationOf(parameter)));
        List<Declaration> visible = effects.globalsOf(procedure).stream()
                .filter(global -> unit.ownerOf(global).isEmpty()
                        || (!procedure.main() && unit.common().contains(global.variable())))
                .toList();
        if (!procedure.main()) {
            visible.stream().filter(global -> global.initial().isEmpty()).forEach(inputs::add);
        }
        List<Declaration> outputs = Stream.concat(inputs.stream(), visible.stream())
                .distinct()
                .filter(input -> input.scope() != Declaration.Scope.PARAMETER)
                .filter(input -> effects.writes(procedure, input.variable()))
                .toList();

        return new Kernel(unit, procedure, List.copyOf(inputs), outputs, effects.prints(procedure));
    }

    /** The file's first procedure, which is the only one of most kernels. */
    public static Kernel first(Unit unit) {
        return of(unit, unit.procedures().get(0));
    }

    /** The first thing that it does which only the language's own compiler can run. */
    public Optional<Diagnostic> obstacle() {
        return new Effects(unit)
                .stepsOf(procedure)
                .flatMap(step -> step instanceof Step.Opaque opaque
                        ? Stream.of(Diagnostic.error(step.span(), opaque.cause()))
                        : Steps.calls(step)
                                .filter(call -> unit.procedure(call.procedure()).isEmpty())
                                .map(call -> Diagnostic.error(
                                        call.span(),
                                        "a call of " + call.procedure() + ", which this file does not define")))
                .findFirst();
    }

    /** Throws {@link CompileError} if there is an {@link #obstacle}, or if a run would have nothing to show. */
    public Kernel runnable() {
        obstacle().ifPresent(obstacle -> {
            throw new CompileError(
                    obstacle.span(),
                    procedure.name() + " cannot run as a kernel by itself, because of " + obstacle.message()
                            + ". Name a numerical function with --entry, or run the whole program with --target openmp.");
        });
        if (signature().results().isEmpty()) {
            throw new CompileError(
                    procedure.span(),
                    procedure.name()
                            + " has no results to run for: it returns nothing, prints nothing and changes no argument or global");
        }
        return this;
    }

    public Type.Signature signature() {
        List<Type> results = new ArrayList<>();
        Storage result = procedure.result();
        if (result != null) {
            results.add(printedAs(result));
        }
        outputs.forEach(output -> results.add(nested(printedAs(output.storage()), output)));
        if (prints) {
            results.add(new Type.ArrayOf(Type.Scalar.DOUBLE));
        }
        return new Type.Signature(
                inputs.stream()
                        .map(input -> nested(readAs(input.storage()), input))
                        .toList(),
                results);
    }

    public List<String> inputNames() {
        return inputs.stream().map(input -> input.variable().name()).toList();
    }

    /** FIBRE's integers have 32 bits. */
    public static Type.Scalar readAs(Storage storage) {
        return storage.type() == Type.Scalar.LONG ? Type.Scalar.INTEGER : storage.type();
    }

    /** A wider integer is printed as a double, which keeps its size. */
    public static Type.Scalar printedAs(Storage storage) {
        return storage.type() == Type.Scalar.LONG ? Type.Scalar.DOUBLE : storage.type();
    }

    private static Type nested(Type element, Declaration declaration) {
        Type type = element;
        for (int level = 0; level < declaration.dimensions().size(); level++) {
            type = new Type.ArrayOf(type);
        }
        return type;
    }
}
