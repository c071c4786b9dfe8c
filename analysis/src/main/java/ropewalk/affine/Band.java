package ropewalk.affine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Independent rows that no dependence of a nest runs against, so that their loops may be tiled and put in any order.
 *
 * @param rows in the order of the source's loops
 * @param complete whether they leave no statement a loop to run
 */
public record Band(List<Row> rows, boolean complete) {
    /** The widest band that is found, with as many parallel rows as it can have. */
    public static Band of(Nest nest) {
        return asWritten(nest)
                .filter(band -> band.rows.size() == 1 || band.rows.stream().anyMatch(nest::isParallel))
                .orElseGet(() -> searched(nest));
    }

    /** The same, but with no skew that only serves to make a row parallel. */
    public static Band plainest(Nest nest) {
        return asWritten(nest).orElseGet(() -> searched(nest));
    }

    /** The way that a statement's instance moves as one row grows and the others stay, or zero if it cannot. */
    public long[] direction(Nest nest, Statement statement, Row row) {
        Directions left = nest.directions(statement);
        for (Row other : rows) {
            left = other == row ? left : left.holding(other.at(statement));
        }
        return left.across(row.at(statement));
    }

    /** The loops of the source that are left, if the statements share them all and they are a band. */
    public static Optional<Band> asWritten(Nest nest) {
        Statement lead = nest.lead();
        List<Row> rows = new ArrayList<>();
        if (nest.statements().stream().anyMatch(statement -> !statement.loops().equals(lead.loops()))) {
            return Optional.empty();
        }
        Map<Statement, Directions> left = nest.directions();
        for (int depth = 0; depth < lead.depth(); depth++) {
            Row row = Row.loop(nest.statements(), depth);
            if (left.entrySet().stream().anyMatch(entry -> entry.getValue().moving(row.at(entry.getKey())) >= 0)) {
                if (nest.against(row).isPresent()) {
                    return Optional.empty();
                }
                rows.add(row);
                left.replaceAll((statement, directions) -> directions.holding(row.at(statement)));
            }
        }
        return Optional.of(new Band(List.copyOf(rows), true));
    }

    private static Band searched(Nest nest) {
        RowSearch search = new RowSearch(nest, false);
        Map<Statement, Directions> left = nest.directions();
        List<Row> rows = new ArrayList<>();
        int most = nest.freedom(nest.lead());
        for (; most > 0; most--) {
            // A statement with fewer loops left may wait, so that it can lie on a face of a deeper one.
            int deepest = most;
            Map<Statement, Directions> wanted = new HashMap<>(left);
            wanted.values().removeIf(directions -> directions.size() < deepest);
            Optional<Row> found = search.find(wanted);
            if (found.isEmpty()) {
                break;
            }
            rows.add(found.get());
            left.replaceAll(
                    (statement, directions) -> directions.holding(found.get().at(statement)));
        }
        Statement lead = nest.lead();
        if (rows.size() == 1 && !nest.isParallel(rows.get(0))) {
            // A shift or a skew gains nothing for a row that stands alone.
            int depth = nest.carryingDepth();
            if (nest.statements().stream()
                    .allMatch(each -> each.depth() > depth
                            && each.loops().get(depth).equals(lead.loops().get(depth)))) {
                Row written = Row.loop(nest.statements(), depth);
                if (nest.against(written).isEmpty() && nest.directions(lead).moving(written.at(lead)) >= 0) {
                    return new Band(
                            List.of(written),
                            nest.statements().stream()
                                    .allMatch(each -> nest.directions(each)
                                                    .holding(written.at(each))
                                                    .size()
                                            == 0));
                }
            }
        }
        rows.sort(Comparator.comparing(row -> lead.innermostIn(row.at(lead))));
        return new Band(List.copyOf(rows), most == 0);
    }
}
