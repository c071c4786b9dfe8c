package ropewalk.export;

import java.util.ArrayList;
import java.util.List;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Storage;

/** The C that calls one kernel of a drop-in, on the bytes of {@link KernelMemory}. */
final class KernelDriver {
    static final String CALL = "rw_call.c";
    static final String MAIN = "rw_driver.c";

    private final Kernel kernel;
    private final StringBuilder text = new StringBuilder();

    private KernelDriver(Kernel kernel) {
        this.kernel = kernel;
    }

    /** A file of C is included by that name, since its kernel may be static; one of Fortran is to be linked. */
    static Bundle of(Kernel kernel, String fileName) {
        Bundle main = Bundle.EMPTY.with(MAIN, Resources.text("dropin/" + MAIN));
        return kernel.unit().source().language().isFortran()
                ? main.with(FortranDriver.CALL, FortranDriver.of(kernel))
                : main.with(CALL, new KernelDriver(kernel).call(fileName));
    }

    private String call(String fileName) {
        Storage result = kernel.procedure().result();
        String name =
                kernel.procedure().main() ? "rw_users_main" : kernel.procedure().name();
        line("#define main static rw_users_main");
        line("#include \"" + fileName + "\"");
        line("void *rw_input(int), *rw_input_rows(int), rw_copy_input(int, void *);");
        line("void rw_give(const void *, long long), rw_give_input(int), rw_clock(void);");
        line("void rw_drive(void) {");
        List<String> arguments = new ArrayList<>();
        for (int k = 0; k < kernel.inputs().size(); k++) {
            Declaration input = kernel.inputs().get(k);
            if (input.scope() != Declaration.Scope.GLOBAL) {
                arguments.add(argument(input, k));
            } else if (isPointer(input)) {
                line(input.variable() + " = " + argument(input, k) + ";");
            } else {
                line("rw_copy_input(" + k + ", (void *) &" + input.variable() + ");");
            }
        }
        line("rw_clock();");
        line((result == null ? "" : result.nameInC() + " rw_value = ") + name + "(" + String.join(", ", arguments)
                + ");");
        line("rw_clock();");
        if (result != null) {
            line("rw_give(&rw_value, sizeof rw_value);");
        }
        kernel.outputs()
                .forEach(output -> line(
                        output.scope() == Declaration.Scope.GLOBAL && !isPointer(output)
                                ? "rw_give(&" + output.variable() + ", sizeof " + output.variable() + ");"
                                : "rw_give_input(" + kernel.inputs().indexOf(output) + ");"));
        line("}");
        return text.toString();
    }

    private static boolean isPointer(Declaration declaration) {
        return declaration.isArray() && declaration.dimensions().get(0).extent() == null;
    }

    private String argument(Declaration input, int k) {
        // The loop language's scalars are passed by value unless they are assigned.
        return !input.isArray() && !kernel.outputs().contains(input)
                ? "*(" + input.storage().nameInC() + " *) rw_input(" + k + ")"
                : (input.order() == Declaration.Order.ROW_POINTERS ? "rw_input_rows(" : "rw_input(") + k + ")";
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
