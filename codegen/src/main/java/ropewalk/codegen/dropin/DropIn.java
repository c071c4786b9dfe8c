package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.c.CText;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.scop.Scop;
import ropewalk.source.Source;

/** Makes C with directives from regions and their schedules. */
public enum DropIn {
    OPENMP("_OPENMP"),
    OPENACC("_OPENACC");

    private final String macro;

    DropIn(String macro) {
        this.macro = macro;
    }

    /** The user's C file with these of its regions replaced. */
    public GeneratedProgram of(CText file, List<Scheduled> regions, boolean plain) {
        Source source = (regions.isEmpty() ? file.unit() : regions.get(0).scop().unit()).source();
        Rewritten rewritten = new Rewritten(file, source);
        boolean replaced = false;
        InPlace inPlace = new InPlace(rewritten, this::printer, this == OPENMP, plain);
        for (Scheduled scheduled : regions) {
            Scop scop = scheduled.scop();
            Optional<String> obstacle = rewritten
                    .obstacle(scop)
                    .or(() -> obstacle(scop))
                    .or(() -> inPlace.replace(scheduled, comments(scheduled)));
            obstacle.ifPresent(reason -> rewritten.leave(scop, reason));
            replaced |= obstacle.isEmpty();
        }
        return rewritten.result(replaced ? top(rewritten.prelude()) : List.of());
    }

    /** A C file of one function, for a file of the loop language. Its arrays must not overlap. */
    public GeneratedProgram of(Unit loops, List<Scheduled> regions, boolean plain) {
        return new KernelFile(this, loops, regions, plain).print();
    }

    Optional<String> obstacle(Scop scop) {
        return this == OPENACC ? OpenAccPrinter.obstacle(scop) : Optional.empty();
    }

    RegionPrinter printer(Scop scop, Lowered code, UserNames around, Lines lines, Prelude prelude) {
        UserNames names = around.with(scop.unit());
        return this == OPENMP
                ? new OpenMpPrinter(names, code, lines, prelude, SetLowering.of(scop))
                : new OpenAccPrinter(names, code, lines, prelude, scop);
    }

    static List<String> comments(Scheduled scheduled) {
        return List.of(
                        "Ropewalk, " + scheduled.scop().id() + ": " + scheduled.method() + ".",
                        String.join(" ", scheduled.explanation()))
                .stream()
                .filter(comment -> !comment.isEmpty())
                .toList();
    }

    List<String> top(Prelude prelude) {
        List<String> lines = new ArrayList<>(List.of(
                "// Added by Ropewalk, for the regions that it has rewritten below.",
                "#ifndef " + macro,
                "#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"",
                "#endif"));
        lines.addAll(prelude.lines(this == OPENACC ? "#pragma acc routine seq" : ""));
        lines.add("");
        return lines;
    }
}
