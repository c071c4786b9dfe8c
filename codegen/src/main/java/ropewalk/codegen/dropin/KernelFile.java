package ropewalk.codegen.dropin;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.c.CNames;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.printer.Names;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.scop.Scop;
import ropewalk.source.Span;

/** Writes a file of the loop language as a C function, whose parameters are its symbols, arrays and outer scalars. */
record KernelFile(DropIn kind, Unit unit, List<Scheduled> regions, boolean plain) {
    GeneratedProgram print() {
        Procedure kernel = unit.procedures().get(0);
        Prelude prelude = new Prelude(unit.source());
        UserNames names = UserNames.madeFit(unit);
        Lines body = new Lines(1);
        Map<Variable, String> pointers = pointersOf(names);
        pointers.forEach(
                (scalar, pointer) -> body.code("double " + names.of(scalar) + " = *" + pointer + ";", Span.NONE));
        Set<Variable> read = new HashSet<>(pointers.keySet());
        List<Step> rest = kernel.body();
        while (!rest.isEmpty()) {
            List<Step> steps = rest;
            Optional<Scheduled> region = regions.stream()
                    .filter(scheduled ->
                            Collections.indexOfSubList(steps, scheduled.scop().steps()) == 0)
                    .filter(scheduled -> kind.obstacle(scheduled.scop()).isEmpty())
                    .findFirst();
            List<Step> taken = region.map(scheduled -> scheduled.scop().steps()).orElse(steps.subList(0, 1));
            Lowered code = region.map(this::guarded).orElseGet(() -> sequential(StepLowering.lower(taken)));
            region.ifPresent(scheduled -> DropIn.comments(scheduled)
                    .forEach(comment -> body.comment(
                            CLiterals.comment(comment), scheduled.scop().span())));
            boolean declares = code.statements().stream()
                    .anyMatch(next -> !Trees.introduced(next).isEmpty());
            if (declares) {
                body.open("", Span.NONE);
            }
            region.map(scheduled -> kind.printer(scheduled.scop(), code, names, body, prelude))
                    .orElseGet(() -> new RegionPrinter(names, code, body, prelude))
                    .print();
            if (declares) {
                body.close("", Span.NONE);
            }
            read.addAll(Trees.free(code.statements()));
            rest = steps.subList(taken.size(), steps.size());
        }
        RegionPrinter heading = new RegionPrinter(names, sequential(List.of()), body, prelude);
        pointers.forEach((scalar, pointer) -> body.code("*" + pointer + " = " + names.of(scalar) + ";", Span.NONE));
        List<Code> parameters = kernel.parameters().stream()
                .map(parameter -> pointers.containsKey(parameter)
                        ? Code.primary("double *" + pointers.get(parameter))
                        : heading.parameter(parameter))
                .toList();
        kernel.parameters().stream()
                .filter(parameter -> !read.contains(parameter))
                .forEach(parameter -> body.code("(void) " + names.of(parameter) + ";", Span.NONE));
        Lines file = new Lines(0);
        kind.top(prelude).forEach(line -> file.whole(line, Span.NONE));
        Code signature = Code.call(kernel.name(), parameters.isEmpty() ? List.of(Code.primary("void")) : parameters);
        file.open("void " + signature.text(), kernel.span());
        file.addAll(body);
        file.close("", Span.NONE);
        return new GeneratedProgram(unit.source().name(), file.text(), file.origins());
    }

    /** The names of the pointers through which the caller gets the scalars that are assigned. */
    private Map<Variable, String> pointersOf(UserNames names) {
        Names free = CNames.amongHeaders(
                name -> unit.declarations().keySet().stream().map(names::of).anyMatch(name::equals));
        Map<Variable, String> pointers = new LinkedHashMap<>();
        Kernel.first(unit).outputs().stream()
                .filter(output -> !output.isArray())
                .map(Declaration::variable)
                .forEach(scalar -> pointers.put(scalar, free.fresh(scalar.name() + "_at")));
        return pointers;
    }

    private static Lowered sequential(List<Statement> statements) {
        return new Lowered(statements, Map.of(), Map.of());
    }

    private Lowered guarded(Scheduled scheduled) {
        Scop scop = scheduled.scop();
        Lowered code = ScheduleLowering.orAsWritten(scheduled, plain);
        Expr assumed = scop.assumptions().stream().reduce(Exprs.TRUE, Exprs::and);
        Statement choice = new Statement.If(assumed, code.statements(), StepLowering.lower(scop.steps()));
        return scop.assumptions().isEmpty() ? code : new Lowered(List.of(choice), code.locals(), code.marks());
    }
}
