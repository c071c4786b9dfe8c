package ropewalk.codegen.ownership;

import java.util.List;
import java.util.function.UnaryOperator;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;

/** The passes that count owners, in their order. */
public final class Ownership {
    private Ownership() {}

    /**
     * Adds retains and releases to a program that has no foralls.
     *
     * @param optimiser rewrites a body once every new value in it has a name, and keeps that so
     */
    public static Program count(Program program, UnaryOperator<List<Statement>> optimiser) {
        Program flat = program.map(Flattening::flatten);
        Taking taking = Taking.infer(flat);
        boolean callsMaySend = program.passesMessages();
        return flat.map(routine -> {
            List<Statement> ordered =
                    callsMaySend && Trees.statements(routine.body()).anyMatch(Statement.Call.class::isInstance)
                            ? routine.body()
                            : new ReadsFirst(taking, new Families(routine.body())).reorder(routine.body());
            Routine optimised = routine.with(optimiser.apply(ordered), routine.results());
            Families families = new Families(optimised.body());
            Borrowing borrowing = new Borrowing(optimised, taking, families);
            List<Statement> counted = new Counting(taking, borrowing).count(optimised);
            return routine.with(new Vacating(taking, families, borrowing).insert(counted), routine.results());
        });
    }
}
