package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.codegen.scop.SetLowering.Interval;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** The elements of one array or scalar that a region, or a part of its schedule, touches. */
public record Footprint(Scop scop, Memory memory) {
    public Stream<Access> accesses() {
        return scop.instructions().stream().flatMap(this::accesses);
    }

    Stream<Access> accesses(Instruction instruction) {
        return instruction.accesses().stream()
                .filter(access -> access.array().equals(memory.declaration().variable()));
    }

    public boolean isTouchedBy(Schedule tree) {
        return tree.runs().anyMatch(run -> accesses(run.instruction()).findAny().isPresent());
    }

    /** From the first counters of a tree's leaves to the elements that some accesses touch under them. */
    Relation under(Schedule tree, int counters, Predicate<Access> chosen) {
        Relation all = Relation.empty(names("t", counters), names("e", memory.rank()));
        for (Schedule.Run run : tree.runs().toList()) {
            List<Access> accesses = accesses(run.instruction()).filter(chosen).toList();
            if (!accesses.isEmpty()) {
                Relation time = run.time();
                List<String> kept = new ArrayList<>(time.outputs().subList(0, counters));
                kept.addAll(time.inputs());
                Relation instances = Relation.of(time.pairs().project(kept), counters);
                for (Access access : accesses) {
                    all = all.union(instances.andThen(access.elements()));
                }
            }
        }
        return all.coalesce();
    }

    static List<String> names(String stem, int count) {
        return IntStream.range(0, count).mapToObj(k -> stem + k).toList();
    }

    /** Encloses the values of one of the declared subscripts in the whole region, unless the sets do not bound it. */
    public Optional<Interval> subscripts(int dimension, SetLowering sets) {
        IntegerSet elements = accesses()
                .map(access -> access.elements().range())
                .reduce(IntegerSet.empty(names("e", memory.rank())), IntegerSet::union);
        int pitches = memory.pitches().size();
        Optional<Interval> flat = sets.extent(elements, dimension == 0 ? 0 : dimension + pitches);
        for (int k = 0; k < pitches && dimension == 0; k++) {
            Expr pitch = memory.pitches().get(k);
            Optional<Interval> column = sets.extent(elements, k + 1);
            flat = flat.flatMap(rows -> column.map(columns -> new Interval(
                    Exprs.add(Exprs.multiply(rows.low(), pitch), columns.low()),
                    Exprs.add(Exprs.multiply(rows.high(), pitch), columns.high()))));
        }
        return flat;
    }

    /** The exact ends of the first subscript, unless some row is touched only on a condition, and so may not exist. */
    public Optional<Interval> certainRows(SetLowering sets) {
        List<IntegerSet> certain =
                accesses().filter(Access::certain).map(Footprint::rows).toList();
        IntegerSet touched = certain.stream().reduce(IntegerSet.empty(names("e", 1)), IntegerSet::union);
        return !certain.isEmpty()
                        && accesses()
                                .allMatch(access ->
                                        access.certain() || rows(access).isSubsetOf(touched))
                ? sets.ends(certain)
                : Optional.empty();
    }

    private static IntegerSet rows(Access access) {
        return access.elements().pairs().project(access.elements().outputs().subList(0, 1));
    }

    /** The subscripts, or else what the declaration allows. */
    public Optional<Interval> reach(int dimension, SetLowering sets) {
        var declared = memory.declaration().dimensions().get(dimension);
        return subscripts(dimension, sets)
                .or(() -> Optional.ofNullable(declared.extent())
                        .map(extent -> new Interval(declared.low(), Exprs.add(Exprs.add(declared.low(), extent), -1))));
    }
}
