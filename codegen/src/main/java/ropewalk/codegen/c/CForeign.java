package ropewalk.codegen.c;

import java.util.List;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Lines;
import ropewalk.ir.Exprs;
import ropewalk.ir.Routine;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** How the user's C functions are called: a scalar by value, and an array as a pointer to its elements and their number. */
final class CForeign {
    private CForeign() {}

    static String prototype(String name, Routine routine) {
        List<Code> parameters = routine.parameters().stream()
                .map(Variable::type)
                .map(type -> type instanceof Type.Scalar
                        ? CTypes.of(type)
                        : "const " + CTypes.of(Exprs.elementType(type)) + " *, int64_t")
                .map(Code::primary)
                .toList();
        return "extern " + CFunction.heading(routine, name, parameters);
    }

    static Code argument(Type type, Code value) {
        return type instanceof Type.Scalar
                ? value
                : Code.primary("rw_elements(" + value.text() + ")," + Lines.GAP + "rw_size(" + value.text() + ")");
    }
}
