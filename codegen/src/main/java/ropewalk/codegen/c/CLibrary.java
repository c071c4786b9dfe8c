package ropewalk.codegen.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.printer.Names;
import ropewalk.ir.Expr;
import ropewalk.ir.Routine;
import ropewalk.ir.Variable;
import ropewalk.plan.Plan;
import ropewalk.source.Span;

/** The header of the library form, and the functions that it declares. */
final class CLibrary {
    private final String sourceName;
    private final String stem;
    private final boolean onEveryRank;
    private final List<Port> arguments = new ArrayList<>();
    private final List<Port> results = new ArrayList<>();

    CLibrary(Plan plan, String sourceName) {
        this.sourceName = sourceName;
        this.stem = CNames.stem(sourceName);
        this.onEveryRank = plan.isDistributed();
        Routine entry = plan.outline().program().entry();
        Set<String> taken = new HashSet<>(CNames.OF_APPLICATIONS);
        taken.addAll(List.of("communicator", "ports"));
        Names names = CNames.avoiding(taken::contains);
        for (Variable parameter : entry.parameters()) {
            arguments.add(Port.of(parameter.name(), names.fresh(parameter.name()), parameter, plan));
        }
        for (Expr result : entry.results()) {
            int position = results.size() + 1;
            results.add(Port.of("result " + position, names.fresh("result" + position), result, plan));
        }
    }

    /** The names that the header declares. */
    Set<String> names() {
        return Stream.concat(
                        Stream.of(stem + "_blocks", stem + "_run", stem + "_failure"), arrays().map(this::blockType))
                .collect(Collectors.toSet());
    }

    private Stream<Port> arrays() {
        return Stream.concat(arguments.stream(), results.stream()).filter(Port::isArray);
    }

    private String blockType(Port array) {
        return stem + "_" + CTypes.word(array.element()) + "_" + array.dimensions() + "d";
    }

    CFile header() {
        Lines out = new Lines(0);
        String guard = "ROPEWALK_" + stem + "_H";
        out.comment(CUnit.heading(sourceName), Span.NONE);
        code(
                out,
                "",
                "#ifndef " + guard,
                "#define " + guard,
                "",
                "#include <mpi.h>",
                "#include <stdbool.h>",
                "#include <stdint.h>",
                "");
        code(out, "#ifdef __cplusplus", "extern \"C\" {", "#endif", "");
        blockTypes(out);
        out.comment(
                "Every rank of the communicator makes each call, with the same scalars and bounds. A call returns 0, or 1 on every rank after a fault. One call runs at a time in a process.",
                Span.NONE);
        out.blank();
        if (arguments.stream().anyMatch(Port::isArray)) {
            out.comment("Given low and high in each array, sets first and last to this rank's block.", Span.NONE);
            code(out, blocksHeading() + ";", "");
        }
        out.comment(
                "Runs the program, and leaves the arguments as they are. A result's elements come from malloc, and are the caller's to free.",
                Span.NONE);
        arrays().forEach(array -> out.comment(
                array.name() + ": " + (array.distributed() ? "a block on each rank." : "whole on every rank."),
                Span.NONE));
        code(out, runHeading() + ";", "");
        out.comment("What the last call's fault was.", Span.NONE);
        code(out, failureHeading() + ";", "", "#ifdef __cplusplus", "}", "#endif", "", "#endif");
        return new CFile(stem + ".h", out.text());
    }

    private void blockTypes(Lines out) {
        Set<String> declared = new HashSet<>();
        for (Port array : arrays().toList()) {
            if (declared.isEmpty()) {
                out.comment(
                        "In each dimension the whole array has the indices low..high, and this rank's block first..last. The block's elements are in C's order, with no gaps. An empty block has last < first.",
                        Span.NONE);
            }
            if (declared.add(blockType(array))) {
                out.open("typedef struct", Span.NONE);
                code(
                        out,
                        "int64_t low[#], high[#], first[#], last[#];"
                                .replace("#", Integer.toString(array.dimensions())));
                code(out, CTypes.declare(array.element(), "*elements") + ";");
                out.close(" " + blockType(array) + ";", Span.NONE);
                out.blank();
            }
        }
    }

    /** Appends the library's functions to the program's own. */
    CFile source(Lines out) {
        out.blank();
        out.comment("MPI's headers come last, so that their names cannot clash with the program's.", Span.NONE);
        code(out, "#include \"rw_library.h\"", "#include \"" + stem + ".h\"");
        if (arguments.stream().anyMatch(Port::isArray)) {
            define(out, blocksHeading(), "rw_find_blocks", List.of());
        }
        define(out, runHeading(), "rw_run_on_blocks", results);
        out.blank();
        out.open(failureHeading(), Span.NONE);
        code(out, "return rw_failure();");
        out.close("", Span.NONE);
        return new CFile(stem + ".c", out.text(), out.origins());
    }

    private String blocksHeading() {
        return heading("_blocks", "", List.of());
    }

    private String runHeading() {
        return heading("_run", "const ", results);
    }

    private String failureHeading() {
        return "const char *" + stem + "_failure(void)";
    }

    private String heading(String suffix, String qualifier, List<Port> outputs) {
        List<String> parameters = new ArrayList<>(List.of("MPI_Comm communicator"));
        arguments.forEach(port -> parameters.add(
                port.isArray()
                        ? qualifier + blockType(port) + " *" + port.name()
                        : CTypes.declare(port.element(), port.name())));
        outputs.forEach(port ->
                parameters.add((port.isArray() ? blockType(port) : CTypes.of(port.element())) + " *" + port.name()));
        return "int "
                + Code.call(
                                stem + suffix,
                                parameters.stream().map(Code::primary).toList())
                        .text();
    }

    private void define(Lines out, String heading, String function, List<Port> outputs) {
        out.blank();
        out.open(heading, Span.NONE);
        out.open("rw_port ports[] =", Span.NONE);
        arguments.forEach(port ->
                code(out, port(port, port.isArray() ? port.name() + "->elements" : "&" + port.name())));
        outputs.forEach(port -> code(out, port(port, port.isArray() ? "0" : port.name())));
        out.close(";", Span.NONE);
        String call = "(rw_call){" + CUnit.RUN + ", " + onEveryRank + ", " + arguments.size() + ", " + outputs.size()
                + ", ports}";
        code(out, "int rw_status = " + function + "(communicator," + Lines.GAP + call + ");");
        for (int k = 0; k < outputs.size(); k++) {
            if (outputs.get(k).isArray()) {
                code(out, outputs.get(k).name() + "->elements = ports[" + (arguments.size() + k) + "].data;");
            }
        }
        code(out, "return rw_status;");
        out.close("", Span.NONE);
    }

    private static String port(Port port, String data) {
        String title = CLiterals.text(port.title());
        String bounds = port.isArray() ? "RW_BOUNDS(" + port.name() + ")" : "RW_SCALAR";
        return "{"
                + String.join(
                        "," + Lines.GAP,
                        title,
                        CTypes.kind(port.element()),
                        Integer.toString(port.dimensions()),
                        data,
                        bounds)
                + "},";
    }

    private static void code(Lines out, String... lines) {
        for (String line : lines) {
            if (line.isEmpty()) {
                out.blank();
            } else {
                out.code(line, Span.NONE);
            }
        }
    }
}
