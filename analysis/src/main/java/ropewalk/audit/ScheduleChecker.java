package ropewalk.audit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.audit.Timetable.Turn;
import ropewalk.audit.Timetable.Violation;
import ropewalk.audit.Touches.Element;
import ropewalk.audit.Touches.Touch;
import ropewalk.dependence.PrivateCopy;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;

/**
 * Confirms that a schedule runs every instance once, that every read sees the value that it sees in the source, and that
 * no two instances that conflict over an element can run at the same time.
 */
public final class ScheduleChecker {
    /** The sizes that were tried, and the first fault that was found. */
    public record Audit(List<Map<String, Long>> sizes, Optional<String> fault) {}

    private static final List<Long> SIZES = List.of(1L, 2L, 4L, 7L, 12L, 19L, 37L, 70L, 135L);

    private final Timetable timetable;

    private final Scop scop;

    private ScheduleChecker(Scop scop, Timetable timetable) {
        this.scop = scop;
        this.timetable = timetable;
    }

    /** Checks at growing sizes, for as long as the region has no more than so many instances. */
    public static Audit audit(Scop scop, Schedule tree, long mostInstances) {
        return audit(scop, tree, mostInstances, false);
    }

    /** With {@code regroup}, floating-point updates of one element may come in any order, as integer ones always may. */
    public static Audit audit(Scop scop, Schedule tree, long mostInstances, boolean regroup) {
        List<Map<String, Long>> tried = new ArrayList<>();
        for (long size : SIZES) {
            Map<String, Long> sizes = new LinkedHashMap<>();
            // Unequal parameters keep one from standing in for another.
            scop.parameters()
                    .keySet()
                    .forEach(name -> sizes.put(name, size + (size % 2 == 0 ? 1L : -1L) * (sizes.size() % 3)));
            if (tried.contains(sizes) || instancesOf(scop, sizes).compareTo(BigInteger.valueOf(mostInstances)) > 0) {
                break;
            }
            tried.add(sizes);
            Optional<String> fault = check(scop, tree, sizes, regroup);
            if (fault.isPresent()) {
                return new Audit(tried, fault);
            }
        }
        return new Audit(tried, Optional.empty());
    }

    private static BigInteger instancesOf(Scop scop, Map<String, Long> sizes) {
        return scop.instructions().stream()
                .map(instruction -> instruction.domain().bind(sizes).count())
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    /** The first fault at one value of each of the region's parameters, if there is one. */
    public static Optional<String> check(Scop scop, Schedule tree, Map<String, Long> sizes) {
        return check(scop, tree, sizes, false);
    }

    private static Optional<String> check(Scop scop, Schedule tree, Map<String, Long> sizes, boolean regroup) {
        try {
            ScheduleChecker checker = new ScheduleChecker(scop, new Timetable(tree, sizes));
            checker.checkInstances(sizes);
            Touches.of(scop, sizes, regroup).forEach(checker::checkElement);
            return Optional.empty();
        } catch (Violation violation) {
            return Optional.of(violation.getMessage() + (sizes.isEmpty() ? "" : ", at " + sizes));
        }
    }

    private void checkInstances(Map<String, Long> sizes) {
        Set<Instance> surplus = new HashSet<>(timetable.instances());
        for (Instruction instruction : scop.instructions()) {
            instruction.domain().bind(sizes).points().forEach(point -> {
                if (!surplus.remove(Instance.of(instruction, point))) {
                    throw new Violation(Instance.of(instruction, point) + " never runs");
                }
            });
        }
        surplus.stream().findAny().ifPresent(instance -> {
            throw new Violation(instance + " runs, though the source has no such instance");
        });
    }

    private void checkElement(Element element, List<Touch> touches) {
        List<Integer> written = IntStream.range(0, touches.size()).boxed().toList();
        List<Integer> scheduled = written.stream()
                .sorted(Comparator.comparing(place -> touches.get(place).instance(), timetable::compare))
                .toList();
        List<Long> wanted = History.of(touches, written);
        List<Long> seen = History.of(touches, scheduled);
        for (int place : written) {
            if (!wanted.get(place).equals(seen.get(place))) {
                throw new Violation(
                        touches.get(place).instance() + " reads another value of " + element + " than in the source");
            }
        }
        if (scop.memoryOf(element.array()).life() == Memory.Life.OUTLASTS && !wanted.equals(seen)) {
            throw new Violation(element + " ends with another value than in the source");
        }
        checkRaces(element, scheduled.stream().map(touches::get).toList());
    }

    /** Order is transitive, so it is enough to compare a touch with the last write and the reads since. */
    private void checkRaces(Element element, List<Touch> touches) {
        List<Touch> since = new ArrayList<>();
        for (Touch touch : touches) {
            if (touch.writes()) {
                since.forEach(earlier -> checkPair(element, earlier, touch));
                since.clear();
            } else if (!since.isEmpty() && since.get(0).writes()) {
                checkPair(element, since.get(0), touch);
            }
            since.add(touch);
        }
    }

    private void checkPair(Element element, Touch earlier, Touch later) {
        if (!earlier.instance().equals(later.instance()) && !isKept(element, earlier, later)) {
            throw new Violation(later.instance() + (later.writes() ? " writes " : " reads ") + element + " after "
                    + earlier.instance() + (earlier.writes() ? " writes" : " reads")
                    + " it, and the schedule does not keep that order");
        }
    }

    private boolean isKept(Element element, Touch earlier, Touch later) {
        List<Turn> first = timetable.turnsOf(earlier.instance());
        List<Turn> second = timetable.turnsOf(later.instance());
        int parting = 0;
        while (first.get(parting).way() == second.get(parting).way()) {
            if (isReduced(first.get(parting).node(), element, earlier, later)) {
                return true;
            }
            parting++;
        }
        Schedule node = first.get(parting).node();
        long from = first.get(parting).way();
        long to = second.get(parting).way();
        boolean flows = earlier.writes() && !later.writes();
        if (isReduced(node, element, earlier, later)) {
            return true;
        } else if (node instanceof Schedule.Walk) {
            return timetable.leadsTo(from, to);
        } else if (node instanceof Schedule.Loop loop && isConcurrent(loop)) {
            return !flows && copyOf(element, loop).isPresent();
        }
        return !flows
                || (copiesOf(element, first, parting).stream().allMatch(PrivateCopy::copyOut)
                        && copiesOf(element, second, parting).stream().allMatch(PrivateCopy::copyIn));
    }

    private static boolean isConcurrent(Schedule.Loop loop) {
        return loop.manner() == Schedule.Manner.PARALLEL || loop.manner() == Schedule.Manner.INDEPENDENT;
    }

    private static boolean isReduced(Schedule node, Element element, Touch earlier, Touch later) {
        return node instanceof Schedule.Loop loop
                && loop.reductions().stream()
                        .anyMatch(reduction -> reduction.variable().equals(element.array())
                                && reduction
                                        .updates()
                                        .contains(earlier.instance().instruction())
                                && reduction.updates().contains(later.instance().instruction()));
    }

    /** The private copies that a value must pass into or out of, below a parting of ways. */
    private static List<PrivateCopy> copiesOf(Element element, List<Turn> turns, int parting) {
        return turns.subList(parting + 1, turns.size()).stream()
                .flatMap(turn -> (turn.node() instanceof Schedule.Loop loop
                                ? copyOf(element, loop)
                                : Optional.<PrivateCopy>empty())
                        .stream())
                .toList();
    }

    private static Optional<PrivateCopy> copyOf(Element element, Schedule.Loop loop) {
        return loop.privates().stream()
                .filter(copy -> copy.variable().equals(element.array()))
                .findFirst();
    }
}
