package ropewalk.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Wording;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.source.Prose;

/** Puts verdicts into words. */
final class Messages {
    private Messages() {}

    static String sequential(Step loop, String cause) {
        return Wording.loop(loop) + " stays sequential: " + cause + ".";
    }

    static String sequential(Scop scop, ScopLoop loop, Witness witness) {
        List<String> sizes = witness.sizes().entrySet().stream()
                .map(size -> size.getKey() + "=" + size.getValue())
                .toList();
        return sequential(loop.source(), witness.clause(scop))
                + (sizes.isEmpty() ? "" : " That is with " + Prose.list(sizes, "and") + ".");
    }

    static String parallel(Scop scop, ScopLoop loop, List<PrivateCopy> privates, List<Reduction> reductions) {
        return Wording.loop(loop.source()) + " is parallel" + needs(scop, loop, privates, reductions);
    }

    static String split(
            Scop scop, ScopLoop loop, List<Part> parts, List<PrivateCopy> privates, List<Reduction> reductions) {
        long alone = parts.stream().filter(part -> !part.parallel()).count();
        String how = alone == 0
                ? "it is cut in two"
                : alone == 1 ? "one iteration runs alone" : "up to " + alone + " iterations run alone";
        return Wording.loop(loop.source()) + " is parallel once " + how + needs(scop, loop, privates, reductions);
    }

    private static String needs(Scop scop, ScopLoop loop, List<PrivateCopy> privates, List<Reduction> reductions) {
        List<String> needs = new ArrayList<>();
        if (!privates.isEmpty()) {
            needs.add((privates.size() == 1 ? "a private copy of " : "private copies of ")
                    + Prose.list(privates.stream().map(Messages::copy).toList(), "and"));
        }
        reductions.forEach(reduction ->
                needs.add("a " + name(reduction.operator()) + " into " + Wording.of(reduction.cell(), scop.unit())));
        Set<Variable> touched = scop.instructionsIn(loop).stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .filter(Access::writes)
                .map(Access::array)
                .collect(Collectors.toSet());
        boolean pointers = scop.overlaps().stream()
                .anyMatch(pair -> touched.contains(pair.written()) || touched.contains(pair.other()));
        return (needs.isEmpty() ? "" : ", with " + Prose.list(needs, "and"))
                + "."
                + (reductions.stream().anyMatch(Reduction::regroups)
                        ? " Regrouping the terms may change the rounding."
                        : "")
                + (pointers ? " Its arrays must not overlap." : "");
    }

    private static String copy(PrivateCopy copy) {
        String moves = copy.copyIn() && copy.copyOut() ? "in and out" : copy.copyIn() ? "in" : "out";
        return copy.variable().name() + (copy.copyIn() || copy.copyOut() ? " (copied " + moves + ")" : "");
    }

    private static String name(Primitive operator) {
        return switch (operator) {
            case ADD -> "sum";
            case MULTIPLY -> "product";
            case MINIMUM -> "minimum";
            case MAXIMUM -> "maximum";
            case AND, OR -> "logical reduction";
            default -> "bitwise reduction";
        };
    }
}
