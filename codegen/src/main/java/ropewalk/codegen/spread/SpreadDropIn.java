package ropewalk.codegen.spread;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.c.CText;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.c.CSupport;
import ropewalk.codegen.dropin.InPlace;
import ropewalk.codegen.dropin.Rewritten;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Effort;
import ropewalk.ir.Routine;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.scop.Scop;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;
import ropewalk.types.Type;

/** The user's C file with its regions replaced by calls of functions at its end, which run on all ranks of an MPI job. */
public final class SpreadDropIn {
    private static final String SUPPORT = "ropewalk_mpi";

    private final Rewritten rewritten;
    private final Flavour flavour;
    private final boolean plain;
    private final Lines declarations = new Lines(0);
    private final Lines functions = new Lines(0);
    private final List<String> enrolments = new ArrayList<>();
    private boolean replaced;

    private SpreadDropIn(CText file, Source source, boolean plain) {
        this.rewritten = new Rewritten(file, source);

        this.flavour = new Flavour(true, file.numerals());
        this.plain = plain;
    }

    /** What is compiled beside such files. It keeps the user's program to rank 0 even if no region is spread. */
    public static List<CFile> support() {
        return CSupport.dropIn(SUPPORT);
    }

    /** The source is the one that the regions' spans refer to. */
    public static GeneratedProgram of(CText file, Source source, List<Distributor> regions, boolean plain) {
        SpreadDropIn dropIn = new SpreadDropIn(file, source, plain);
        regions.forEach(dropIn::add);
        return dropIn.result();
    }

    private void add(Distributor region) {
        Optional<String> obstacle = rewritten
                .obstacle(region.scop())
                .or(() -> region.distribution()
                        .map(distribution -> Effort.obstacleTo(plain, effort -> spread(distribution, effort)))
                        .orElseGet(() -> Optional.of(region.reason()))
                        .filter(reason -> !reordered(region, reason)));
        obstacle.ifPresent(reason -> rewritten.leave(region.scop(), reason));
        replaced |= obstacle.isEmpty();
    }

    /** Gives a region that stays on rank 0 a better order there, if it can. */
    private boolean reordered(Distributor region, String reason) {
        InPlace inPlace = new InPlace(
                rewritten,
                (scop, code, names, lines, prelude) -> new RankPrinter(names, code, lines, prelude),
                true,
                plain);
        List<String> comments =
                List.of("Ropewalk, " + region.scop().id() + ": reordered, and run by rank 0 alone, as " + reason + ".");
        return region.quickerAlone()
                .filter(scheduled -> inPlace.replace(scheduled, comments).isEmpty())
                .isPresent();
    }

    /** Gives the reason if the region must stay on rank 0. */
    private Optional<String> spread(Distribution distribution, Effort effort) {
        Scop scop = distribution.scop();
        String stem = "rw_spread_" + scop.id().replaceAll("\\W", "_");
        Variable number = new Variable(stem + "_number", Type.Scalar.INTEGER);
        SpreadRegion region = RegionLowering.lower(distribution, number, 0, stem, flavour, effort);
        Optional<String> hidden = InPlace.hidden(scop, Trees.mentioned(region.site()));
        if (hidden.isPresent()) {
            return hidden;
        }
        Set<String> macros = rewritten.macros();
        String comment = "Ropewalk, " + scop.id() + ": all ranks run it, in " + stem + " at the end of this file.";
        rewritten.replace(
                startable(distribution.scheduled().scop()),
                List.of(comment),
                lines -> FunctionPrinter.site(region, number, scop.unit(), macros, lines, rewritten.prelude()));
        declarations.code("static int " + number.name() + ";", Span.NONE);
        for (Routine routine : region.routines()) {
            String heading =
                    FunctionPrinter.function(routine, region, scop.unit(), macros, functions, rewritten.prelude());
            if (routine.name().equals(stem)) {
                declarations.code(heading + ";", Span.NONE);
            }
        }
        enrolments.add(number.name() + " =" + Lines.GAP + "rw_region_enrol("
                + CLiterals.string(scop.id().getBytes(StandardCharsets.UTF_8)) + ", "
                + region.service().name() + ");");
        return Optional.empty();
    }

    /** The user's own text also runs where other ranks cannot be called on, as on a thread of the user's. */
    private static Scop startable(Scop scop) {
        return scop.assuming(Stream.concat(
                        Stream.of(FunctionPrinter.invoke("rw_region_may_start", Type.Scalar.BOOLEAN, List.of())),
                        scop.assumptions().stream())
                .toList());
    }

    private GeneratedProgram result() {
        if (!replaced) {
            return rewritten.result(List.of());
        }
        if (!enrolments.isEmpty()) {
            functions.blank();
            functions.open("RW_BEFORE_MPI static void rw_spread_enrol(void)", Span.NONE);
            enrolments.forEach(enrolment -> functions.code(enrolment, Span.NONE));
            functions.close("", Span.NONE);
            rewritten.splice().append(functions);
        }
        List<String> top = new ArrayList<>(List.of(
                "// Added by Ropewalk, for the regions that it has rewritten for MPI ranks below.",
                "#include \"" + SUPPORT + ".h\""));
        top.addAll(rewritten.prelude().lines(""));
        top.addAll(declarations.text().lines().toList());
        top.add("");
        return rewritten.result(top);
    }
}
