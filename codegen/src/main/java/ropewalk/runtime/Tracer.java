package ropewalk.runtime;

import java.util.ArrayList;
import java.util.List;

/** The times at which one rank sent and waited for messages. It makes no text until the run is over. */
final class Tracer {
    private static final int MOST_EVENTS = 20_000;

    private record Event(boolean sent, long start, long end, int peer, long bytes, Purpose purpose, int nest) {}

    private final List<Event> events = new ArrayList<>();
    private int nest = -1;

    /** The reductions from here on are those of the nest with this number. */
    void combining(int number) {
        nest = number;
    }

    /** A send or a wait that began at {@code start}, by {@link System#nanoTime}, has just ended. */
    void add(boolean sent, long start, int peer, long bytes, Purpose purpose) {
        if (purpose.account() != Purpose.Account.CONTROL && events.size() < MOST_EVENTS) {
            events.add(new Event(sent, start, System.nanoTime(), peer, bytes, purpose, nest));
        }
    }

    /** The rank's lines of the record, with times counted from {@code origin}. */
    String text(int rank, long origin) {
        StringBuilder text = new StringBuilder();
        int named = -1;
        for (Event event : events) {
            if (event.nest() != named) {
                named = event.nest();
                text.append(Journal.line("combining", rank, named));
            }
            text.append(Journal.line(
                    "event",
                    rank,
                    event.sent() ? 0 : 1,
                    event.start() - origin,
                    event.end() - origin,
                    event.peer(),
                    event.bytes(),
                    event.purpose().cause()));
        }
        return text.toString();
    }
}
