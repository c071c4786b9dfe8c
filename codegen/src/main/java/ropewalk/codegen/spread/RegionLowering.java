package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.scop.Effort;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.spread.Distribution;
import ropewalk.types.Type;

/** Makes the routine in which all ranks run a region, and the two ways into it: rank 0's, and that of the others. */
final class RegionLowering {
    private final Distribution distribution;
    private final Scop scop;
    private final String stem;
    private final Flavour flavour;
    private final Frame frame;
    private final PhaseCode phases;
    private final TransferCode transfers;

    private RegionLowering(Distribution distribution, String stem, Flavour flavour) {
        this.distribution = distribution;
        this.scop = distribution.scop();
        this.stem = stem;
        this.flavour = flavour;
        this.frame = new Frame(scop);
        this.phases = new PhaseCode(distribution, frame);
        this.transfers = new TransferCode(frame, new Blocks(distribution));
    }

    /**
     * Lowers a region. Throws BudgetExceeded if its sets are too hard to scan.
     *
     * @param number by which rank 0 names the region to the others
     * @param firstCause the number of the program's phases before this region's
     * @param stem begins the name of each routine
     */
    static SpreadRegion lower(
            Distribution distribution, Expr number, int firstCause, String stem, Flavour flavour, Effort effort) {
        return new RegionLowering(distribution, stem, flavour).region(number, firstCause, effort);
    }

    private SpreadRegion region(Expr number, int firstCause, Effort effort) {
        List<Statement> body = effort.noted(body(firstCause, effort.plain()), scop.span());
        WindowCode windows = new WindowCode(distribution, frame);
        List<Expr> onWorker = shared().map(windows::open).toList();
        List<Routine> routines = new ArrayList<>(transfers.routines());
        routines.add(run(body));
        routines.add(service(windows.statements(), onWorker));
        return new SpreadRegion(site(number), routines, frame.declarations(), phases.marks());
    }

    private List<Statement> body(int firstCause, boolean plain) {
        List<Statement> out = new ArrayList<>();
        scalars().forEach(scalar -> {
            Memory.Life life = scop.memoryOf(scalar).life();
            if (life == Memory.Life.OUTLASTS
                    || (life == Memory.Life.DIES && distribution.liveIn().contains(scalar))) {
                frame.taken(scalar);
            } else {
                out.addAll(frame.local(scalar));
            }
        });
        frame.arrays().stream().filter(array -> !phases.declares(array)).forEach(array -> bind(array, out));
        Forms forms = frame.forms();
        out.addAll(new Blocks(distribution).deal(forms));
        out.addAll(transfers.of(distribution.scatter(), stem + "_scatter", 0, forms, scop.span()));
        Tally tally = new Tally();
        boolean counts = !flavour.isDropIn();
        List<Statement> between = counts ? tally.start() : List.of(Calls.perform("lap"));
        out.addAll(between);
        out.addAll(tally.hoisted(new CourseCode(
                        distribution,
                        stem,
                        firstCause,
                        frame,
                        phases,
                        transfers,
                        counts ? tally::counted : Instruction::body,
                        plain)
                .of(distribution.courses(), forms)));
        out.addAll(counts ? List.of() : between);
        out.addAll(transfers.of(distribution.gather(), stem + "_gather", 0, forms, scop.span()));
        results().forEach(scalar -> out.add(transfers.toSlot(scalar)));
        out.add(Calls.perform("finish", counts ? tally.instances() : Calls.ZERO));
        return inOwnVariables(out);
    }

    /** What else the statements use of the user's is a value that they only read, or a counter. */
    private List<Statement> inOwnVariables(List<Statement> statements) {
        Set<Variable> assigned = Trees.assigned(statements);
        List<Statement> out = new ArrayList<>();
        for (Variable variable : Trees.mentioned(statements)) {
            if (frame.isUsers(variable) && !frame.copies().containsKey(variable) && assigned.contains(variable)) {
                out.addAll(frame.local(variable));
            } else if (frame.isUsers(variable)) {
                frame.taken(variable);
            }
        }
        out.addAll(Rewrite.rename(statements, frame.copies()));
        return out;
    }

    private void bind(Variable array, List<Statement> out) {
        Variable own = frame.taken(array);
        if (scop.memoryOf(array).life() == Memory.Life.TEMPORARY) {
            out.add(new Statement.Declare(own));
        }
        out.add(Calls.perform(
                "bind",
                Calls.number(frame.numberOf(array)),
                own,
                flavour.isDropIn() ? Calls.ZERO : Expr.Apply.of(Primitive.ORIGIN, Type.Scalar.INTEGER, own),
                Calls.number(flavour.bytesOf(frame.storageOf(array)))));
    }

    private Stream<Variable> scalars() {
        return scop.memory().keySet().stream().filter(variable -> variable.type() instanceof Type.Scalar);
    }

    /** The arrays that the user's procedure has. */
    private Stream<Variable> shared() {
        return frame.arrays().stream().filter(array -> scop.memoryOf(array).life() != Memory.Life.TEMPORARY);
    }

    private Stream<Variable> results() {
        Set<Variable> written = scop.instructions().stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .filter(Access::writes)
                .map(Access::array)
                .collect(Collectors.toSet());
        return scalars()
                .filter(scalar ->
                        written.contains(scalar) && scop.memoryOf(scalar).life() == Memory.Life.OUTLASTS);
    }

    private Routine run(List<Statement> body) {
        List<Variable> parameters = Stream.concat(
                        frame.inputs().stream().map(Frame.Input::variable), shared().map(frame::taken))
                .toList();
        List<String> comment = List.of(scop.id() + ", line " + scop.span().line() + ", on every rank: "
                + distribution.scheduled().method() + ".");
        return new Routine(stem, parameters, body, List.of(), comment, scop.span());
    }

    private Statement call(Function<Frame.Input, Expr> scalar, Stream<? extends Expr> arrays) {
        return new Statement.Call(
                List.of(),
                stem,
                Stream.concat(frame.inputs().stream().map(scalar), arrays).toList(),
                scop.span());
    }

    private Routine service(List<Statement> windows, List<Expr> arrays) {
        List<Statement> body = new ArrayList<>();
        frame.inputs().forEach(input -> body.addAll(received(input)));
        body.addAll(windows);
        body.add(call(Frame.Input::variable, arrays.stream()));
        List<String> comment = List.of("The other ranks' way into " + scop.id() + ", with arrays of their own.");
        return new Routine(stem + "_serve", List.of(), body, List.of(), comment, scop.span());
    }

    /** If the site and the service pass the same constant, the C compiler builds it into the routine. */
    private List<Statement> received(Frame.Input input) {
        Variable variable = input.variable();
        Expr sent = Calls.get(input.slot(), variable.type());
        return frame.declaredIn(flavour.numerals(), input)
                .filter(declared -> flavour.isDropIn())
                .map(declared -> List.of(
                        new Statement.Declare(variable),
                        new Statement.Assign(variable, sent),
                        FunctionPrinter.asConstant(variable, declared)))
                .orElse(List.of(new Statement.Let(variable, sent)));
    }

    private List<Statement> site(Expr number) {
        List<Statement> out = new ArrayList<>();
        out.add(Calls.perform("reserve", Calls.number(frame.slotCount())));
        frame.inputs().forEach(input -> out.add(Calls.set(input.slot(), input.atSite())));
        out.add(Calls.perform("start", number, Calls.number(scop.parameters().size())));
        out.add(call(Frame.Input::atSite, shared()));
        results()
                .forEach(scalar ->
                        out.add(new Statement.Assign(scalar, Calls.get(frame.slotOf(scalar), scalar.type()))));
        out.addAll(Rewrite.copy(StepLowering.lower(scop.epilogue())));
        return out;
    }
}
