package ropewalk.affine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;

/**
 * Lim and Lam's affine partition: instance x of instruction s goes to thread C_s·(x, n, 1), dependent instances share a
 * thread, and each C_s has the highest rank that allows. Of such matrices it is the lexicographically least.
 *
 * @param rows of each instruction's C_s, over its counters and the parameters; all have equally many, perhaps none
 * @param ranks of each C_s's columns for the counters: the instruction's degree of parallelism
 */
public record Partition(Map<Instruction, List<Affine>> rows, Map<Instruction, Integer> ranks) {
    public static Partition of(Nest region) {
        Map<Statement, List<Row>> found = new HashMap<>();
        int most = 0;
        for (Nest island : region.islands()) {
            List<Row> rows = rowsOf(island);
            island.statements().forEach(statement -> found.put(statement, rows));
            most = Math.max(most, rows.size());
        }
        Map<Instruction, List<Affine>> rows = new LinkedHashMap<>();
        Map<Instruction, Integer> ranks = new LinkedHashMap<>();
        for (Statement statement : region.statements()) {
            List<Affine> matrix = new ArrayList<>();
            Directions left = region.directions(statement);
            for (Row row : found.getOrDefault(statement, List.of())) {
                matrix.add(statement.affine(row.at(statement)));
                left = left.holding(row.at(statement));
            }
            while (matrix.size() < most) {
                matrix.add(Affine.of(0));
            }
            for (Instruction member : statement.members()) {
                rows.put(member, List.copyOf(matrix));
                ranks.put(member, statement.depth() - left.size());
            }
        }
        return new Partition(rows, ranks);
    }

    /** The highest rank of any instruction. */
    public int rank() {
        return ranks.values().stream().mapToInt(Integer::intValue).max().orElse(0);
    }

    /**
     * The solutions form a linear space, so one row can serve all the statements that any row serves, and taking such
     * rows in turn gives each statement its highest rank.
     */
    static List<Row> rowsOf(Nest island) {
        List<Row> space = solutions(island);
        Map<Statement, Directions> wanted = island.directions();
        List<Row> rows = new ArrayList<>();
        while (true) {
            wanted.entrySet()
                    .removeIf(entry ->
                            space.stream().allMatch(row -> entry.getValue().moving(row.at(entry.getKey())) < 0));
            if (wanted.isEmpty()) {
                return rows;
            }
            Row found = new RowSearch(island, true)
                    .find(wanted)
                    .orElseThrow(() -> new BudgetExceeded("the least partition was not found within the budget"));
            rows.add(found);
            wanted.replaceAll((statement, directions) -> directions.holding(found.at(statement)));
        }
    }

    /** A basis of the rows that have one value at both ends of every dependence. */
    private static List<Row> solutions(Nest island) {
        int stride =
                island.statements().stream().mapToInt(Statement::width).max().orElse(0);
        ToIntFunction<Statement> start =
                statement -> stride * island.statements().indexOf(statement);
        int width = stride * island.statements().size();
        Directions space = Directions.all(width);
        for (Edge edge : island.edges()) {
            for (long[] generator : edge.pairs().generators()) {
                long[] distance = new long[width];
                int source = start.applyAsInt(edge.source());
                int sink = start.applyAsInt(edge.sink());
                for (int column = 0; column < edge.source().width(); column++) {
                    distance[source + column] -= generator[column];
                }
                for (int column = 0; column < edge.sink().width(); column++) {
                    distance[sink + column] += generator[
                            column < edge.sink().column(0)
                                    ? column
                                    : column + edge.source().depth()];
                }
                space = space.holding(distance);
            }
        }
        return space.basis().stream()
                .map(vector -> Row.of(
                        island.statements(),
                        statement -> Arrays.copyOfRange(
                                vector, start.applyAsInt(statement), start.applyAsInt(statement) + statement.width())))
                .toList();
    }
}
