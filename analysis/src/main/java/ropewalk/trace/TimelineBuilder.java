package ropewalk.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.cost.RunRecord;
import ropewalk.cost.RunRecord.Event;
import ropewalk.trace.Timeline.Activity;
import ropewalk.trace.Timeline.Lane;
import ropewalk.trace.Timeline.Message;
import ropewalk.trace.Timeline.Slice;

/** Matches sends to receives, sets the ranks' clocks by one another, and fills the gaps between events. */
final class TimelineBuilder {
    /** Keeps the two ends of a message apart, so that a viewer can tell its direction. */
    private static final long LEAST_FLIGHT = 10;

    private record Route(int from, int to) {}

    private record Match(Event send, Event receive) {}

    private final Function<Event, Cause> causes;
    private final RunRecord run;
    private final long[] shifts;
    private final IdentityHashMap<Event, Message> messageOf = new IdentityHashMap<>();

    TimelineBuilder(Function<Event, Cause> causes, RunRecord run) {
        this.causes = causes;
        this.run = run;
        this.shifts = new long[run.ranks().size()];
    }

    Timeline build() {
        List<Match> matches = matches();
        setClocks(matches);
        List<Message> messages = new ArrayList<>();
        for (Match match : matches) {
            Event send = match.send();
            long sent = send.start() + shifts[send.rank()];
            long received = Math.max(sent, match.receive().end() + shifts[send.peer()]);
            Message message = new Message(send.rank(), send.peer(), sent, received, send.bytes(), causes.apply(send));
            messages.add(message);
            messageOf.put(send, message);
            messageOf.put(match.receive(), message);
        }
        messages.sort(Comparator.comparingLong(Message::sent));
        Map<Integer, List<Event>> byRank = run.events().stream().collect(Collectors.groupingBy(Event::rank));
        List<Lane> lanes = IntStream.range(0, shifts.length)
                .mapToObj(rank -> lane(rank, byRank.getOrDefault(rank, List.of())))
                .toList();
        return new Timeline(lanes, List.copyOf(messages));
    }

    /** Messages from one rank to another arrive in order, so the k-th send on a route goes with its k-th receive. */
    private List<Match> matches() {
        Map<Route, Deque<Event>> receives = new HashMap<>();
        for (Event event : run.events()) {
            if (!event.sent()) {
                receives.computeIfAbsent(new Route(event.peer(), event.rank()), unused -> new ArrayDeque<>())
                        .add(event);
            }
        }
        List<Match> matches = new ArrayList<>();
        for (Event event : run.events()) {
            Deque<Event> waiting = event.sent() ? receives.get(new Route(event.rank(), event.peer())) : null;
            if (waiting != null && !waiting.isEmpty()) {
                matches.add(new Match(event, waiting.remove()));
            }
        }
        return matches;
    }

    /**
     * Ranks leave the first barrier at different moments. Each is moved later by the least amount that makes its
     * messages arrive after they were sent, by Bellman and Ford's relaxation. Clocks that drift apart allow no such
     * shifts, and are left as they are.
     */
    private void setClocks(List<Match> matches) {
        Map<Route, Long> leads = new HashMap<>();
        for (Match match : matches) {
            leads.merge(
                    new Route(match.send().rank(), match.send().peer()),
                    match.send().start() + LEAST_FLIGHT - match.receive().end(),
                    Math::max);
        }
        long[] tried = new long[shifts.length];
        for (int round = 0; round < tried.length; round++) {
            long[] before = tried.clone();
            leads.forEach((route, lead) -> tried[route.to()] = Math.max(tried[route.to()], tried[route.from()] + lead));
            if (Arrays.equals(before, tried)) {
                System.arraycopy(tried, 0, shifts, 0, tried.length);
                return;
            }
        }
    }

    private Lane lane(int rank, List<Event> events) {
        long shift = shifts[rank];
        List<Slice> slices = new ArrayList<>();
        long time = shift;
        for (Event event : events) {
            compute(slices, time, event.start() + shift);
            time = event.end() + shift;
            slices.add(new Slice(
                    event.sent() ? Activity.SENDING : Activity.WAITING,
                    event.start() + shift,
                    time,
                    messageOf.get(event),
                    causes.apply(event)));
        }
        boolean cut = events.size() >= Event.MOST_PER_RANK;
        if (!cut) {
            compute(slices, time, Math.round(run.ranks().get(rank).seconds() * 1e9) + shift);
        }
        return new Lane(rank, List.copyOf(slices), cut);
    }

    private static void compute(List<Slice> slices, long start, long end) {
        if (start < end) {
            slices.add(new Slice(Activity.COMPUTING, start, end, null, null));
        }
    }
}
