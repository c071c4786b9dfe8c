package ropewalk.codegen.fortran;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.procedure.Step;
import ropewalk.regions.Part;
import ropewalk.regions.Verdict;
import ropewalk.regions.Verdicts;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;

/**
 * A loop that is parallel, and on what terms.
 *
 * @param parts none, unless it must be split
 */
record Judged(
        Scop scop,
        ScopLoop loop,
        List<PrivateCopy> privates,
        List<Reduction> reductions,
        List<Part> parts,
        String why) {
    /** A loop that must be split is judged by itself, so that its parts have no dimension but its own. */
    static Optional<Judged> of(Step.Count loop, Setting setting, List<Dependences> regions) {
        for (Dependences region : regions) {
            for (ScopLoop own : region.scop().loops()) {
                if (own.source().span().equals(loop.span())) {
                    Optional<Judged> judged = of(region, own);
                    boolean split = judged.isPresent() && !judged.get().parts().isEmpty();
                    return split && own.depth() > 0 ? alone(loop, setting) : judged;
                }
            }
        }
        return alone(loop, setting);
    }

    private static Optional<Judged> alone(Step.Count loop, Setting setting) {
        return Scops.alone(setting.unit(), setting.procedure(), loop)
                .flatMap(scop -> of(Dependences.of(scop), scop.loops().get(0)));
    }

    private static Optional<Judged> of(Dependences region, ScopLoop loop) {
        Scop scop = region.scop();
        Verdict verdict = Verdicts.of(region, loop);
        if (verdict instanceof Verdict.Parallel) {
            return Optional.of(new Judged(scop, loop, List.of(), List.of(), List.of(), verdict.message()));
        } else if (verdict instanceof Verdict.Privatised with) {
            return Optional.of(
                    new Judged(scop, loop, with.privates(), with.reductions(), List.of(), verdict.message()));
        } else if (verdict instanceof Verdict.Split split) {
            return Optional.of(
                    new Judged(scop, loop, split.privates(), split.reductions(), split.parts(), verdict.message()));
        }
        return Optional.empty();
    }

    Stream<Access> accesses() {
        return scop.instructionsIn(loop).stream().flatMap(instruction -> instruction.accesses().stream());
    }
}
