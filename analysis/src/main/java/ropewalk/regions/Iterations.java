package ropewalk.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import ropewalk.dependence.SourceOrder;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Steps;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** Moves from the instances of instructions to the iterations of a loop around them. */
final class Iterations {
    private Iterations() {}

    /** Those in which some instruction runs. */
    static IntegerSet of(List<Instruction> inside, int counters) {
        return inside.stream()
                .map(instruction -> instruction
                        .domain()
                        .project(instruction.domain().dimensions().subList(0, counters)))
                .reduce(IntegerSet::union)
                .orElseThrow()
                .coalesce();
    }

    /** Keeps only the first few inputs. */
    static Relation outer(Relation relation, int counters) {
        List<String> kept = new ArrayList<>(relation.inputs().subList(0, counters));
        kept.addAll(relation.outputs());
        return Relation.of(relation.pairs().project(kept), counters);
    }

    static List<Access> accesses(List<Instruction> part, Variable array) {
        return part.stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .filter(access -> access.array().equals(array))
                .toList();
    }

    static boolean kills(Access access) {
        return access.writes() && access.certain();
    }

    /** From the first few counters to the elements of the chosen accesses. The list is not empty. */
    static Relation elements(
            List<Access> accesses, int counters, Predicate<Access> chosen, Function<Access, Relation> elements) {
        Relation any = accesses.get(0).elements();
        return accesses.stream()
                .filter(chosen)
                .map(access -> outer(elements.apply(access), counters))
                .reduce(Relation.empty(any.inputs().subList(0, counters), any.outputs()), Relation::union);
    }

    /** From each iteration of a loop to those that would come after it in the same run of the loop. */
    static Relation later(Instruction inside, ScopLoop loop) {
        return ofPairs(SourceOrder.at(loop.depth(), inside, inside), loop);
    }

    static Relation ofPairs(Relation instances, ScopLoop loop) {
        int counters = loop.depth() + 1;
        List<String> kept = new ArrayList<>(instances.inputs().subList(0, counters));
        kept.addAll(instances.outputs().subList(0, counters));
        return Relation.of(instances.pairs().project(kept), counters);
    }

    /** Whether a callee might reach the variable by its own name, which no copy of it has. */
    static boolean isReachedByName(Declaration declaration, List<Instruction> part) {
        return declaration.scope() == Declaration.Scope.GLOBAL
                && part.stream()
                        .anyMatch(instruction -> Steps.all(instruction.body())
                                        .flatMap(Steps::calls)
                                        .findAny()
                                        .isPresent()
                                && accesses(List.of(instruction), declaration.variable()).stream()
                                        .anyMatch(access -> !access.certain()));
    }
}
