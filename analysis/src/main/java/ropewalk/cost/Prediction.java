package ropewalk.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.mapping.Machine;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
import ropewalk.plan.Plan;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.transfer.Transfer;

/** The traffic of a run, counted from the plan's sets. Of the run it uses only the sizes and the trip counts. */
public final class Prediction {
    private Prediction() {}

    /** Empty when the run's record is incomplete, a set is too hard to count, or the program sends its own messages. */
    public static Optional<Traffic> of(Plan plan, RunRecord run) {
        if (plan.outline().program().passesMessages()) {
            return Optional.empty();
        }
        int ranks = run.ranks().size();
        Plan asRun = new Plan(
                plan.outline(),
                new Machine(ranks, plan.machine().weights()),
                plan.decompositions(),
                plan.layouts(),
                plan.exchanges(),
                plan.moves());
        Traffic total = Traffic.NONE;
        for (long bytes : run.broadcasts()) {
            total = total.plus(new Traffic(bytes, 1).times(ranks - 1));
        }
        List<Nest> nests = plan.outline().nests();
        for (Map.Entry<Integer, Long> runs : run.nestRuns().entrySet()) {
            total = total.plus(
                    NestCost.reductions(asRun, nests.get(runs.getKey())).times(runs.getValue()));
        }
        try {
            return run.complete() ? Optional.of(total.plus(exchanges(asRun, run.exchanges()))) : Optional.empty();
        } catch (BudgetExceeded e) {
            return Optional.empty();
        }
    }

    private static Traffic exchanges(Plan plan, List<RunRecord.ExchangeRecord> records) {
        Set<Integer> followed =
                records.stream().map(RunRecord.ExchangeRecord::earlier).collect(Collectors.toSet());
        Map<Integer, List<IntegerSet>> heldAfter = new HashMap<>();
        Traffic total = Traffic.NONE;
        for (int index = 0; index < records.size(); index++) {
            RunRecord.ExchangeRecord record = records.get(index);
            Flow flow = flow(plan, record);
            Optional<List<IntegerSet>> before = Optional.ofNullable(heldAfter.get(record.earlier()));
            List<IntegerSet> after = new ArrayList<>();
            for (int rank = 0; rank < plan.machine().ranks(); rank++) {
                int reader = rank;
                Optional<IntegerSet> held = before.map(sets -> sets.get(reader));
                total = total.plus(Traffic.of(flow.bytesFor(reader, held)).times(record.runs()));
                if (followed.contains(index)) {
                    after.add(held.map(flow.neededBy(reader)::union)
                            .orElseGet(() -> flow.neededBy(reader))
                            .coalesce());
                }
            }
            if (followed.contains(index)) {
                heldAfter.put(index, after);
            }
        }
        return total;
    }

    private static Flow flow(Plan plan, RunRecord.ExchangeRecord record) {
        Transfer transfer = plan.exchanges().get(record.number()).transfer().actual();
        List<String> symbols = new ArrayList<>(transfer.symbols());
        symbols.addAll(transfer.needs().shape().actualBounds());
        Map<String, Long> values = new HashMap<>();
        for (int k = 0; k < symbols.size(); k++) {
            values.put(symbols.get(k), record.values().get(k));
        }
        Transfer.Readers readers = transfer.readers();
        return new Flow(
                transfer,
                values,
                transfer.layout().template().at(record.owners(), plan.machine()),
                readers == null ? null : readers.template().at(record.readers(), plan.machine()),
                rows(transfer.needs().shape(), record.rows()));
    }

    private static List<List<Constraint>> rows(Shape shape, List<Long> listed) {
        List<List<Constraint>> rows = new ArrayList<>();
        int last = shape.rank() - 1;
        for (int start = 0; !shape.exact() && start < listed.size(); start += last + 2) {
            List<Constraint> row = new ArrayList<>();
            for (int d = 0; d <= last; d++) {
                Extent extent = new Extent(
                        Affine.of(listed.get(start + d)), Affine.of(listed.get(start + d + (d == last ? 1 : 0))));
                row.addAll(extent.holds(shape.element().get(d)));
            }
            rows.add(row);
        }
        return rows;
    }
}
