package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.procedure.KernelLowering;
import ropewalk.codegen.procedure.RegionCode;
import ropewalk.codegen.scop.Effort;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Steps;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.source.Span;
import ropewalk.spread.Distribution;
import ropewalk.types.Type;

/** Makes a whole program of a kernel: rank 0 runs it, and the other ranks wait for its distributed regions. */
public final class SpreadProgram {
    private SpreadProgram() {}

    /** The program must be printed with plain options, since its schedules have already optimised its loops. */
    public static Program of(ImperativeCompilation program) {
        boolean plain = program.settings().plain();
        List<RegionCode> alone = program.kernelRegions().stream()
                .filter(region -> region.distributor().distribution().isEmpty())
                .map(region -> alone(region.scheduled(), List.of(), plain))
                .toList();
        return of(program.kernel(), program.distributions(), alone, plain);
    }

    private static RegionCode alone(Scheduled scheduled, List<Statement> note, boolean plain) {
        Lowered lowered = ScheduleLowering.orAsWritten(scheduled, plain);
        return new RegionCode(
                scheduled.scop(),
                Stream.concat(note.stream(), lowered.statements().stream()).toList(),
                List.copyOf(lowered.locals().values()));
    }

    /**
     * Lowers a kernel.
     *
     * @param distributions a run's record numbers the regions as this list does
     * @param alone what stands for the regions that rank 0 runs by itself
     */
    static Program of(Kernel kernel, List<Distribution> distributions, List<RegionCode> alone, boolean plain) {
        List<RegionCode> regions = new ArrayList<>(alone);
        List<Routine> routines = new ArrayList<>();
        Map<Integer, String> services = new TreeMap<>();
        Set<String> called = calledInRegions(kernel, distributions);
        for (int number = 0; number < distributions.size(); number++) {
            Distribution distribution = distributions.get(number);
            if (called.contains(distribution.scop().procedure().name())) {
                continue;
            }
            Expr name = Calls.number(number);
            int firstCause = distributions.stream()
                    .limit(number)
                    .mapToInt(earlier -> earlier.phases().size())
                    .sum();
            String stem = "spread " + distribution.scop().id().replace('.', '_');
            Optional<SpreadRegion> lowered = Effort.within(
                    plain,
                    effort -> RegionLowering.lower(distribution, name, firstCause, stem, Flavour.PROGRAM, effort));
            if (lowered.isEmpty()) {
                Statement note = Calls.comment(distribution.scop().id() + " stays on rank 0: " + Effort.EXCEEDED + ".");
                regions.add(alone(distribution.scheduled(), List.of(note), plain));
                continue;
            }
            SpreadRegion region = lowered.get();
            regions.add(new RegionCode(distribution.scop(), region.site(), List.of()));
            region.routines()
                    .forEach(routine -> routines.add(KernelLowering.flatten(kernel, routine, region.declarations())));
            services.put(number, region.service().name());
        }
        Program user = KernelLowering.lower(kernel, regions);
        if (services.isEmpty()) {
            return user;
        }
        routines.addAll(0, user.all());
        return new Program(entry(user.entry(), services), routines, true);
    }

    /** A procedure that every rank may be running cannot start a region. */
    private static Set<String> calledInRegions(Kernel kernel, List<Distribution> distributions) {
        Effects effects = new Effects(kernel.unit());
        return distributions.stream()
                .flatMap(distribution -> Steps.all(distribution.scop().steps()))
                .flatMap(Steps::calls)
                .flatMap(call -> kernel.unit().procedure(call.procedure()).stream())
                .flatMap(callee -> effects.reachedFrom(callee).stream())
                .map(Procedure::name)
                .collect(Collectors.toSet());
    }

    private static Routine entry(Routine user, Map<Integer, String> services) {
        List<Statement> body = new ArrayList<>();
        List<Variable> given = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        List<Statement> leading = new ArrayList<>();
        List<Statement> serving = new ArrayList<>(List.of(serve(services)));
        for (Expr result : user.results()) {
            Variable kept = new Variable(result instanceof Variable named ? named.name() : "result", result.type());
            given.add(new Variable("given", result.type()));
            results.add(kept);
            body.add(new Statement.Declare(kept));
            leading.add(new Statement.Assign(kept, given.get(given.size() - 1)));
            serving.add(new Statement.Assign(kept, nothing(result.type())));
        }
        List<Variable> parameters = user.parameters().stream()
                .map(parameter -> new Variable(parameter.name(), parameter.type()))
                .toList();
        leading.add(0, new Statement.Call(given, user.name(), List.copyOf(parameters), Span.NONE));
        leading.add(Calls.perform("dismiss"));
        body.add(new Statement.If(Exprs.equal(Calls.RANK, Calls.ZERO), leading, serving));
        return new Routine(
                "every rank",
                parameters,
                body,
                results,
                List.of("Rank 0 runs the program. The others join it for each region that it starts."),
                Span.NONE);
    }

    private static Expr nothing(Type type) {
        return type instanceof Type.Scalar ? Exprs.number(type, 0) : Expr.Apply.of(Primitive.BUILD, type, Calls.ONE);
    }

    private static Statement serve(Map<Integer, String> services) {
        List<Statement> head = new ArrayList<>();
        Variable region = Blocks.let("region", Calls.of("await", Type.Scalar.INTEGER), head);
        List<Statement> body = new ArrayList<>();
        services.forEach((number, service) -> body.add(Calls.when(
                Exprs.equal(region, Calls.number(number)),
                List.of(new Statement.Call(List.of(), service, List.of(), Span.NONE)))));
        return new Statement.While(head, Exprs.lessEqual(Calls.ZERO, region), body, Span.NONE);
    }
}
