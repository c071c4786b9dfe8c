package ropewalk.affine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Variable;
import ropewalk.regions.Part;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;

/** The terms on which one attempt may hand loops to threads, and the sentences in which it says what it did. */
public final class Threads {

    /**
     * What makes a loop of the source parallel, though it carries dependences.
     *
     * @param parts that it must be split into, or none
     */
    public record Release(List<PrivateCopy> privates, List<Reduction> reductions, List<Part> parts) {}

    private final Scop scop;
    private final Function<ScopLoop, Optional<Release>> releases;
    private final Extents extents;
    private final boolean thrifty;
    private final Set<String> sentences = new LinkedHashSet<>();

    /** If {@code thrifty}, a loop that would do little between two barriers stays on one thread. */
    public Threads(Scop scop, Function<ScopLoop, Optional<Release>> releases, Extents extents, boolean thrifty) {
        this.scop = scop;
        this.releases = releases;
        this.extents = extents;
        this.thrifty = thrifty;
    }

    public Extents extents() {
        return extents;
    }

    /** Adds a sentence about a nest's statements, from its clause. */
    public void say(Nest nest, String clause) {
        List<String> names = members(nest).stream().map(Instruction::name).toList();
        int first =
                scop.instructions().indexOf(nest.statements().get(0).members().get(0));
        boolean run = names.size() > 3
                && scop.instructions().get(first + names.size() - 1).name().equals(names.get(names.size() - 1));
        sentences.add((run ? names.get(0) + " to " + names.get(names.size() - 1) : String.join(", ", names)) + ": "
                + clause + ".");
    }

    public List<String> explanation() {
        return List.copyOf(sentences);
    }

    /** For a parallel loop around the nest. One that runs only once is left to the test in the generated code. */
    boolean pays(Nest nest) {
        return nest.fixed().isEmpty() || pays(nest, extents.work(nest));
    }

    boolean pays(Nest nest, double instancesPerBarrier) {
        if (thrifty && extents.isTooLittle(instancesPerBarrier)) {
            say(
                    nest,
                    "threads would meet after about " + Math.round(instancesPerBarrier)
                            + " instances, which is too little work, so one thread runs them");
            return false;
        }
        return true;
    }

    /**
     * Runs the nest's outermost loop in parallel with private copies, with reductions or in parts. For that the open loops must be the
     * source's own, and the nest must hold every use of those variables in the loop.
     */
    Optional<Schedule> released(Nest nest, Function<Nest, Schedule> body) {
        Statement lead = nest.lead();
        int depth = lead.depth() - nest.freedom();
        if (depth == lead.depth()
                || !nest.isWhole()
                || !isOneRunOf(nest, lead.loops().get(depth))) {
            return Optional.empty();
        }
        ScopLoop loop = lead.loops().get(depth);
        Optional<Release> release = releases.apply(loop).map(whole -> usedIn(nest, whole));
        if (release.isEmpty()
                || terms(release.get()).isEmpty()
                || !holdsAllUses(nest, loop, release.get())
                || !pays(nest)) {
            return Optional.empty();
        }
        Row row = Row.loop(nest.statements(), depth);
        Nest inner = nest.keeping(edge -> edge.dependence().level() > depth).inside(row);
        List<PrivateCopy> privates = new ArrayList<>(release.get().privates);
        for (PrivateCopy copy : nest.scratch()) {
            if (privates.stream().noneMatch(other -> other.variable() == copy.variable())) {
                privates.add(copy);
            }
        }
        Function<Nest, Schedule> parallel = part -> new Schedule.Loop(
                loop.name(),
                Role.POINT,
                Manner.PARALLEL,
                List.copyOf(privates),
                release.get().reductions,
                body.apply(part));
        say(nest, "the loop over " + loop.name() + " is parallel " + terms(release.get()));
        List<Schedule> parts = new ArrayList<>();
        for (Part part : release.get().parts) {
            Nest some = inner.within(part);
            parts.add(
                    part.parallel()
                            ? parallel.apply(some)
                            : nest.loop(loop.name(), Role.POINT, Manner.SEQUENTIAL, body.apply(some)));
        }
        return Optional.of(parts.isEmpty() ? parallel.apply(inner) : Schedule.sequence(parts));
    }

    private static boolean isOneRunOf(Nest nest, ScopLoop loop) {
        for (Statement statement : nest.statements()) {
            if (!statement.loops().contains(loop)
                    || nest.freedom(statement) != statement.depth() - loop.depth()
                    || nest.fixed().stream()
                            .anyMatch(row -> statement.innermostIn(row.at(statement)) >= loop.depth())) {
                return false;
            }
        }
        Statement lead = nest.lead();
        return nest.fixed().stream()
                .allMatch(row -> nest.statements().stream()
                        .allMatch(
                                statement -> statement.affine(row.at(statement)).equals(lead.affine(row.at(lead)))));
    }

    private static Release usedIn(Nest nest, Release whole) {
        List<Instruction> here = members(nest);
        return new Release(
                whole.privates.stream()
                        .filter(copy -> here.stream().anyMatch(each -> uses(each, copy.variable())))
                        .toList(),
                whole.reductions.stream()
                        .filter(reduction -> reduction.updates().stream().anyMatch(here::contains))
                        .toList(),
                whole.parts);
    }

    private boolean holdsAllUses(Nest nest, ScopLoop loop, Release release) {
        Stream<Instruction> users = scop.instructions().stream()
                .filter(each -> each.loops().contains(loop))
                .filter(each -> release.privates.stream().anyMatch(copy -> uses(each, copy.variable())));
        return Stream.concat(users, release.reductions.stream().flatMap(each -> each.updates().stream()))
                .allMatch(members(nest)::contains);
    }

    private static List<Instruction> members(Nest nest) {
        return nest.statements().stream()
                .flatMap(statement -> statement.members().stream())
                .toList();
    }

    private static boolean uses(Instruction instruction, Variable variable) {
        return instruction.accesses().stream().anyMatch(access -> access.array() == variable);
    }

    private static String terms(Release release) {
        Stream<String> copies = release.privates.stream().map(copy -> "a private " + copy.variable());
        Stream<String> sums = release.reductions.stream().map(each -> "a reduction into " + each.variable());
        String with = String.join(" and ", Stream.concat(copies, sums).toList());
        String split = release.parts.isEmpty()
                ? ""
                : "in " + release.parts.stream().filter(Part::parallel).count() + " of its " + release.parts.size()
                        + " parts";
        return with.isEmpty() ? split : (split + " with " + with).strip();
    }
}
