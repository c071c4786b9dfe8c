package ropewalk.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.fortran.FortranReader;
import ropewalk.fortran.Linkage;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Storage;

/** The Fortran that calls one kernel, for the same main program as {@link KernelDriver}'s. */
final class FortranDriver {
    static final String CALL = "rw_call.f90";

    private final Kernel kernel;
    private final Linkage linkage;

    private FortranDriver(Kernel kernel, Linkage linkage) {
        this.kernel = kernel;
        this.linkage = linkage;
    }

    static String of(Kernel kernel) {
        Procedure procedure = kernel.procedure();
        if (!procedure.exported()
                || procedure.main()
                || Stream.concat(kernel.inputs().stream(), kernel.outputs().stream())
                        .anyMatch(each -> each.scope() == Declaration.Scope.GLOBAL)) {
            throw new UnfitExport(
                    "this target runs a kernel only if another file can call it and give it all its data, which is not so for "
                            + procedure.name());
        }
        return new FortranDriver(kernel, FortranReader.linkage(kernel.unit().source(), procedure.name())).text();
    }

    private String text() {
        Storage result = kernel.procedure().result();
        String arguments = IntStream.range(0, linkage.dummies())
                .mapToObj(k -> "p" + k)
                .collect(Collectors.joining(", &\n", "(", ")"));
        List<String> lines = new ArrayList<>();
        if (linkage.module().isEmpty()) {
            String kind = result == null ? "subroutine " : "function ";
            lines.add("interface");
            lines.add((result == null ? "" : typeOf(result) + " ") + kind + linkage.name() + arguments);
            IntStream.range(0, linkage.dummies()).mapToObj(this::dummy).forEach(lines::add);
            lines.addAll(List.of("end " + kind, "end interface"));
        }
        IntStream.range(0, linkage.dummies())
                .forEach(k -> lines.add(typeOf(input(k).storage()) + ", pointer :: p" + k + shape(k)));
        if (result != null) {
            lines.add(typeOf(result) + ", target :: rw_value");
        }
        for (int k = 0; k < linkage.dummies(); k++) {
            int position = k;
            lines.add("call c_f_pointer(rw_input(" + k + "), p" + k
                    + (input(k).isArray()
                            ? IntStream.range(0, input(k).dimensions().size())
                                    .mapToObj(d -> "rw_extent(" + position + ", " + d + ")")
                                    .collect(Collectors.joining(", &\n", ", [", "]"))
                            : "")
                    + ")");
        }
        lines.addAll(List.of(
                "call rw_clock()",
                (result == null ? "call " : "rw_value = ") + linkage.name() + arguments,
                "call rw_clock()"));
        if (result != null) {
            lines.add("call rw_give(c_loc(rw_value), storage_size(rw_value, c_long_long) / 8)");
        }
        kernel.outputs()
                .forEach(output ->
                        lines.add("call rw_give_input(" + kernel.inputs().indexOf(output) + ")"));
        return Resources.filled(
                "dropin/" + CALL,
                Map.of(
                        "use",
                                linkage.module()
                                        .map(module -> "use " + module + ", only: " + linkage.name())
                                        .orElse(""),
                        "body", String.join("\n  ", lines)));
    }

    private Declaration input(int k) {
        return kernel.inputs().get(k);
    }

    private String dummy(int k) {
        return typeOf(input(k).storage()) + (input(k).scope() == Declaration.Scope.PARAMETER ? ", value" : "") + " :: p"
                + k + (linkage.assumedShapes().contains(k) ? shape(k) : input(k).isArray() ? "(*)" : "");
    }

    private String shape(int k) {
        return input(k).isArray() ? "(" + ":,".repeat(input(k).dimensions().size() - 1) + ":)" : "";
    }

    private static String typeOf(Storage storage) {
        return storage == Storage.BOOLEAN
                ? "logical"
                : (Exprs.isFloating(storage.type()) ? "real(" : "integer(") + storage.bytes() + ")";
    }
}
