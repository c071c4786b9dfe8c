package ropewalk.codegen.dropin;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.scop.Scop;
import ropewalk.source.Span;

/** Writes a file of the loop language as a C function, whose parameters are its symbols and its arrays. */
record KernelFile(DropIn kind, Unit unit, List<Scheduled> regions, boolean plain) {
    GeneratedProgram print() {
        Procedure kernel = unit.procedures().get(0);
        Prelude prelude = new Prelude(unit.source());
        UserNames names = UserNames.madeFit(unit);
        Lines body = new Lines(1);
        Set<Variable> read = new HashSet<>();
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
        List<Code> parameters =
                kernel.parameters().stream().map(heading::parameter).toList();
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

    private static Lowered sequential(List<Statement> statements) {
        return new Lowered(statements, Map.of(), Map.of());
    }

    private Lowered guarded(Scheduled scheduled) {
        Scop scop = scheduled.scop();
        Lowered code = ScheduleLowering.lower(scheduled, plain);
        Expr assumed = scop.assumptions().stream().reduce(Exprs.TRUE, Exprs::and);
        Statement choice = new Statement.If(assumed, code.statements(), StepLowering.lower(scop.steps()));
        return scop.assumptions().isEmpty() ? code : new Lowered(List.of(choice), code.locals(), code.marks());
    }
}
