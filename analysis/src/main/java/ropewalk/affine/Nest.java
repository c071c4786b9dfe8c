package ropewalk.affine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ropewalk.affine.Counters.Tie;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.PrivateCopy;
import ropewalk.regions.Part;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Frame;

/**
 * Statements that are still to be ordered inside the loops that have been opened around them, with the dependences that
 * those loops may have left. Schedulers work downwards from one nest to smaller ones. It is immutable.
 */
public final class Nest {
    /** The instances that are here, or more, and the ways in which they can differ while the open loops stand still. */
    private record Share(List<Frame> instances, Directions directions) {}

    private final Map<Statement, Share> shares;
    private final List<Statement> statements;
    private final List<Edge> edges;
    private final List<Row> fixed;
    private final Counters counters;

    private Nest(Map<Statement, Share> shares, List<Edge> edges, List<Row> fixed, Counters counters) {
        this.shares = shares;
        this.statements = List.copyOf(shares.keySet());
        this.edges = edges;
        this.fixed = fixed;
        this.counters = counters;
    }

    /** A whole region, given dependences from which all the others follow. */
    public static Nest of(Scop scop, List<Dependence> dependences) {
        List<String> parameters = List.copyOf(scop.parameters().keySet());
        Map<Statement, Share> shares = new LinkedHashMap<>();
        Map<Instruction, Statement> homes = new HashMap<>();
        for (Statement statement : Scratch.statements(scop, parameters)) {
            List<Frame> instances = new ArrayList<>();
            for (Instruction member : statement.members()) {
                homes.put(member, statement);
                instances.addAll(Frame.covering(member.domain(), parameters));
            }
            shares.put(statement, new Share(instances, Directions.of(statement)));
        }
        List<Edge> edges = new ArrayList<>();
        for (Dependence dependence : dependences) {
            Statement source = Objects.requireNonNull(homes.get(dependence.source()));
            Statement sink = Objects.requireNonNull(homes.get(dependence.sink()));
            if (!source.scratch().contains(dependence.from().array())
                    && (!source.equals(sink) || dependence.isCarried())) {
                for (Frame pairs : Frame.covering(dependence.pairs().pairs(), parameters)) {
                    edges.add(new Edge(source, sink, pairs, dependence));
                }
            }
        }
        return new Nest(shares, edges, List.of(), Counters.NONE);
    }

    /** In the order of the source. */
    public List<Statement> statements() {
        return statements;
    }

    public List<Edge> edges() {
        return edges;
    }

    /** The rows that have one value here. */
    public List<Row> fixed() {
        return fixed;
    }

    /** The rows whose tiles the open loops go through, with the sizes. */
    public Map<Row, Integer> tiled() {
        return counters.tiled();
    }

    /** The depth of the source's outermost loop that may carry a dependence here. There must be a dependence. */
    int carryingDepth() {
        return edges.stream().mapToInt(edge -> edge.dependence().level()).min().orElseThrow();
    }

    /** Whether no tile or cut has taken part of a loop's range. */
    boolean isWhole() {
        return counters.ties().stream().allMatch(Tie::equality);
    }

    public List<Frame> instances(Statement statement) {
        return Objects.requireNonNull(shares.get(statement)).instances;
    }

    public Directions directions(Statement statement) {
        return Objects.requireNonNull(shares.get(statement)).directions;
    }

    /** A fresh map of each statement's directions. */
    Map<Statement, Directions> directions() {
        Map<Statement, Directions> all = new HashMap<>();
        shares.forEach((statement, share) -> all.put(statement, share.directions));
        return all;
    }

    /** How many loops a statement still needs. */
    public int freedom(Statement statement) {
        return directions(statement).size();
    }

    /** The first of the statements that need most loops. */
    public Statement lead() {
        Statement lead = statements.get(0);
        for (Statement statement : statements) {
            lead = freedom(statement) > freedom(lead) ? statement : lead;
        }
        return lead;
    }

    public int freedom() {
        return freedom(lead());
    }

    /** All the statements that need most loops. */
    public List<Statement> deepest() {
        int most = freedom();
        return statements.stream().filter(each -> freedom(each) == most).toList();
    }

    /** A dependence that may run against a row. */
    public Optional<Edge> against(Row row) {
        return edges.stream().filter(edge -> !edge.isKeptBy(row)).findFirst();
    }

    public boolean isParallel(Row row) {
        for (Edge edge : edges) {
            if (!edge.isLevelIn(row)) {
                return false;
            }
        }
        return true;
    }

    /** The name of the source's loop that a row is most like. */
    public String name(Row row) {
        Statement lead = lead();
        return Stream.concat(Stream.of(lead), statements.stream())
                .filter(statement -> statement.innermostIn(row.at(statement)) >= 0)
                .map(statement -> statement
                        .loops()
                        .get(statement.innermostIn(row.at(statement)))
                        .name())
                .findFirst()
                .orElse("step");
    }

    /** A row as it is for the lead statement, such as {@code 2*t+i}. */
    public String text(Row row) {
        return lead().affine(row.at(lead())).toString();
    }

    /** The strong components, in an order in which they can run one after another. */
    public List<Nest> components() {
        return parts(true);
    }

    /** The groups that no dependence joins. */
    public List<Nest> islands() {
        return parts(false);
    }

    public Nest only(Collection<Statement> kept) {
        Map<Statement, Share> fewer = new LinkedHashMap<>(shares);
        fewer.keySet().retainAll(kept);
        return new Nest(fewer, edges, fixed, counters)
                .keeping(edge -> fewer.containsKey(edge.source()) && fewer.containsKey(edge.sink()));
    }

    public Nest keeping(Predicate<Edge> kept) {
        return new Nest(shares, edges.stream().filter(kept).toList(), fixed, counters);
    }

    /** Inside a loop over a row that no dependence runs against. */
    public Nest inside(Row row) {
        return inside(row, 1);
    }

    /** Inside a loop over the tiles of such a row. */
    public Nest inside(Row row, int size) {
        Nest deeper = deeper();
        return deeper.inTile(row, size, deeper.counter());
    }

    /** Inside a loop whose counter is yet to be tied to the instances. */
    public Nest deeper() {
        return new Nest(shares, edges, fixed, counters.deeper());
    }

    /** The counter of the innermost open loop. */
    public Affine counter() {
        return counters.innermost();
    }

    /** The instances in one tile of a row, whose number is an expression in the open loops' counters. */
    public Nest inTile(Row row, int size, Affine number) {
        Affine start = number.times(size);
        if (size > 1) {
            return new Nest(shares, edges, fixed, counters.inTile(row, start, size));
        }
        Map<Statement, Share> held = new LinkedHashMap<>(shares);
        held.replaceAll((statement, share) -> new Share(share.instances, share.directions.holding(row.at(statement))));
        return new Nest(
                held,
                narrowed(edge -> edge.with(edge.pairs().andZero(edge.distance(row)))),
                Stream.concat(fixed.stream(), Stream.of(row)).toList(),
                counters.with(new Tie(row, start.negate(), true)));
    }

    /** The instances at which a row is at least the negation of an expression in the open loops' counters. */
    public Nest where(Row row, Affine added) {
        return new Nest(shares, edges, fixed, counters.with(new Tie(row, added, false)));
    }

    /** Given that one row exceeds another here, even when they are taken at different instances. */
    public Nest knowing(Row greater, Row less) {
        Map<Statement, Share> fewer = new LinkedHashMap<>();
        shares.forEach((statement, share) -> {
            List<Frame> instances = share.instances.stream()
                    .map(frame -> frame.and(exceeds(greater.at(statement), less.at(statement))))
                    .filter(frame -> !frame.isEmpty())
                    .toList();
            if (!instances.isEmpty()) {
                fewer.put(statement, new Share(instances, share.directions));
            }
        });
        List<Edge> left = only(fewer.keySet()).narrowed(edge -> {
            Frame pairs = edge.pairs();
            for (long[] high : List.of(edge.atSource(greater), edge.atSink(greater))) {
                pairs = pairs.and(exceeds(high, edge.atSource(less))).and(exceeds(high, edge.atSink(less)));
            }
            return edge.with(pairs);
        });
        return new Nest(fewer, left, fixed, counters);
    }

    /** A loop around this nest, in which its scratch scalars are private if the iterations are independent. */
    public Schedule.Loop loop(String name, Role role, Manner manner, Schedule body) {
        boolean independent = manner == Manner.PARALLEL || manner == Manner.INDEPENDENT;
        return new Schedule.Loop(name, role, manner, independent ? scratch() : List.of(), List.of(), body);
    }

    List<PrivateCopy> scratch() {
        return statements.stream()
                .flatMap(statement -> statement.scratch().stream())
                .distinct()
                .map(variable -> new PrivateCopy(variable, false, false))
                .toList();
    }

    /** The instances in one part of a loop of the source. */
    Nest within(Part part) {
        return new Nest(shares, edges, fixed, counters.within(part));
    }

    /** Whether this is one statement that needs no more loops. */
    public boolean isLeaf() {
        return statements.size() == 1 && freedom() == 0;
    }

    public Schedule leaves() {
        return counters.leaves(statements.get(0));
    }

    private List<Nest> parts(boolean strong) {
        if (statements.size() == 1) {
            return List.of(this);
        }
        return statements.isEmpty()
                ? List.of()
                : Components.of(statements, edges, strong).stream()
                        .map(this::only)
                        .toList();
    }

    private List<Edge> narrowed(UnaryOperator<Edge> rule) {
        return edges.stream().map(rule).filter(edge -> !edge.pairs().isEmpty()).toList();
    }

    private static long[] exceeds(long[] greater, long[] less) {
        long[] form = Edge.difference(greater, less);
        form[0]--;
        return form;
    }
}
