package ropewalk.viz.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.trace.Cause;
import ropewalk.trace.Timeline;
import ropewalk.trace.Timeline.Activity;
import ropewalk.trace.Timeline.Lane;
import ropewalk.trace.Timeline.Message;
import ropewalk.trace.Timeline.Slice;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;

/**
 * A lane for each rank, and an arrow for each message. Where there is too much to draw one by one, a lane shows how
 * each sliver of time was shared, so the figure's size does not grow with the trace's.
 */
public final class TimelineFigure {
    private static final double LEFT = 34;
    private static final double RIGHT = 58;
    private static final double SLIVER = 2;
    private static final int MOST_ARROWS = 400;

    private final Timeline timeline;
    private final TimeWindow window;
    private final Highlights selection;
    private final boolean anyPair;
    private final double width;
    private final double pitch;
    private final double bar;
    private final Sketch sketch = new Sketch();

    private TimelineFigure(Timeline timeline, TimeWindow window, Highlights selection, double width, double height) {
        this.timeline = timeline;
        this.window = window;
        this.selection = selection;
        anyPair = selection.marks().keySet().stream()
                .anyMatch(subject -> subject instanceof Subject.Messages || subject instanceof Subject.Message);
        this.width = plotWidth(width);
        pitch = Math.max(24, Math.min(64, (height - 80) / timeline.lanes().size()));
        bar = Math.max(14, pitch * 0.42);
    }

    /** The lanes draw closer together to fit the height, as far as they can. */
    public static Figure of(Timeline timeline, TimeWindow window, Highlights selection, double width, double height) {
        return new TimelineFigure(timeline, window, selection, width, height).draw();
    }

    /** How much of a figure's width the time axis takes. */
    public static double plotWidth(double width) {
        return Math.max(120, width - LEFT - RIGHT);
    }

    /** How far along the time axis, from 0 to 1, a point of the figure is. */
    public static double shareAt(double x, double width) {
        return Math.max(0, Math.min(1, (x - LEFT) / plotWidth(width)));
    }

    private Figure draw() {
        sketch.reserve(-LEFT, 0, LEFT + width + RIGHT, 0);
        axis();
        timeline.lanes().forEach(this::lane);
        List<Message> messages = timeline.messages().stream()
                .filter(message -> window.meets(message.sent(), message.received()))
                .toList();
        List<Message> lit = messages.stream().filter(this::isLit).toList();
        String note = Quantities.count(messages.size(), "message");
        if (messages.size() <= MOST_ARROWS) {
            Ink ink = lit.isEmpty() ? Role.TEXT.blend(Role.PAPER, 0.2) : Role.TEXT.blend(Role.PAPER, 0.65);
            messages.forEach(message -> arrow(message, ink, 0.9));
        } else {
            note += ": zoom in to see each";
        }
        if (lit.size() <= MOST_ARROWS) {
            lit.forEach(message -> arrow(message, Role.ACCENT, 1.8));
        }
        return Figures.column(10, Anchor.START, sketch.figure(), legend(note));
    }

    private void axis() {
        double bottom = pitch * timeline.lanes().size();
        for (BigDecimal tick : Ticks.between(window.from(), window.to(), width / 90)) {
            double x = x(tick.doubleValue());
            sketch.line(List.of(new Point(x, 0), new Point(x, bottom)), Pen.line(Role.RULE.blend(Role.PAPER, 0.4), 1));
            Anchor anchor = x < 20 ? Anchor.START : x > width - 30 ? Anchor.END : Anchor.MIDDLE;
            sketch.text(x, -10, Ticks.time(tick, window.to()), anchor, Lettering.NOTE);
        }
        sketch.text(width + RIGHT, -10, "Waiting", Anchor.END, Lettering.NOTE);
    }

    private void lane(Lane lane) {
        double middle = middle(lane.rank());
        Subject rank = new Subject.Rank(lane.rank());
        if (selection.marks().get(rank) == Emphasis.PICKED) {
            sketch.box(-LEFT, middle - bar / 2 - 4, LEFT + width + RIGHT, bar + 8, 4, Pen.fill(Role.ACCENT.tint()));
        }
        String totals = "Rank " + lane.rank() + ": "
                + Stream.of(Activity.values())
                        .map(activity -> name(activity) + " " + Ticks.duration(lane.total(activity)))
                        .collect(Collectors.joining(", "));
        Figure badge = Figures.standingFor(rank, totals, Figures.rankBadge(lane.rank()));
        sketch.place(-6 - badge.width(), middle - badge.height() / 2, badge);
        sketch.target(0, middle - bar / 2, width, bar, rank, totals);
        String waiting = lane.end() == 0 ? "idle" : Math.round(100.0 * lane.total(Activity.WAITING) / lane.end()) + "%";
        sketch.text(width + RIGHT, middle, waiting, Anchor.END, Lettering.BODY);
        List<Slice> slices = lane.slices().stream()
                .filter(slice -> window.meets(slice.start(), slice.end()))
                .toList();
        if (slices.size() <= width / SLIVER) {
            slices.forEach(slice -> slice(slice, middle - bar / 2));
        } else {
            slivers(slices, middle - bar / 2);
        }
    }

    private void slice(Slice slice, double top) {
        double left = x((double) slice.start());
        double length = x((double) slice.end()) - left;
        sketch.box(left, top, length, bar, 0, Pen.fill(ink(slice)));
        Cause cause = slice.cause();
        Lettering lettering = Lettering.NOTE.sized(11).in(new Ink.LegibleOn(ink(slice)));
        if (cause != null && lettering.width(cause.label()) + 10 < length) {
            sketch.text(left + length / 2, top + bar / 2, cause.label(), Anchor.MIDDLE, lettering);
        }
        target(slice, left, top, length);
    }

    /** Each sliver is a stack of the shares of its time, and stands for its longest send or wait. */
    private void slivers(List<Slice> slices, double top) {
        int first = 0;
        for (double left = 0; left < width; left += SLIVER) {
            double right = Math.min(width, left + SLIVER);
            while (first < slices.size() && x((double) slices.get(first).end()) <= left) {
                first++;
            }
            Map<Activity, Double> shares = new EnumMap<>(Activity.class);
            Slice longest = null;
            double most = 0;
            for (int index = first;
                    index < slices.size() && x((double) slices.get(index).start()) < right;
                    index++) {
                Slice slice = slices.get(index);
                double share = (Math.min(right, x((double) slice.end())) - Math.max(left, x((double) slice.start())))
                        / (right - left);
                shares.merge(slice.activity(), share, Double::sum);
                if (slice.message() != null && share > most) {
                    longest = slice;
                    most = share;
                }
            }
            double y = top + bar;
            for (Map.Entry<Activity, Double> share : shares.entrySet()) {
                y -= bar * share.getValue();
                Ink ink = longest != null && longest.activity() == share.getKey() ? ink(longest) : ink(share.getKey());
                // The overlap leaves no seam between slivers.
                sketch.box(left, y, Math.min(width - left, SLIVER + 0.6), bar * share.getValue(), 0, Pen.fill(ink));
            }
            if (longest != null) {
                target(longest, left, top, right - left);
            }
        }
    }

    private void target(Slice slice, double left, double top, double length) {
        Message message = slice.message();
        if (message != null) {
            String spent = Ticks.duration(slice.end() - slice.start()) + " " + name(slice.activity());
            sketch.target(left, top, length, bar, subject(message), spent + "\n" + hint(message));
        }
    }

    private void arrow(Message message, Ink ink, double thickness) {
        double edge = Math.signum((double) (message.to() - message.from())) * bar / 2;
        Point sent = new Point(unclipped((double) message.sent()), middle(message.from()) + edge);
        Point received = new Point(unclipped((double) message.received()), middle(message.to()) - edge);
        double run = received.x() - sent.x();
        Point start = sent.x() < 0 ? sent.towards(received, -sent.x() / run) : sent;
        Point end = received.x() > width ? sent.towards(received, (width - sent.x()) / run) : received;
        double length = start.distance(end);
        if (length < 1) {
            return;
        }
        if (received.x() > width) {
            sketch.line(List.of(start, end), Pen.line(ink, thickness));
        } else {
            sketch.arrow(List.of(start, end), ink, thickness);
        }
        double dx = 3 * (end.y() - start.y()) / length;
        double dy = -3 * (end.x() - start.x()) / length;
        sketch.target(
                List.of(start.plus(dx, dy), end.plus(dx, dy), end.plus(-dx, -dy), start.plus(-dx, -dy)),
                subject(message),
                hint(message));
    }

    private Figure legend(String note) {
        List<Figure> entries = new ArrayList<>();
        for (Activity activity : Activity.values()) {
            Sketch swatch = new Sketch();
            swatch.box(0, 0, 14, 10, 2, Pen.fill(ink(activity)));
            entries.add(Figures.row(5, swatch.figure(), Figures.text(name(activity), Lettering.NOTE)));
        }
        Sketch arrow = new Sketch();
        arrow.arrow(List.of(new Point(0, 0), new Point(16, 0)), Role.TEXT, 0.9);
        arrow.reserve(0, -5, 0, 10);
        entries.add(Figures.row(5, arrow.figure(), Figures.text(note, Lettering.NOTE)));
        if (timeline.isCut()) {
            entries.add(Figures.text("The trace was full before the run ended.", Lettering.NOTE.in(Role.CAUTION)));
        }
        return Figures.flow(16, LEFT + width + RIGHT, Anchor.START, entries);
    }

    /** A picked message lights its like in every round; picked source lights all that it causes. */
    private boolean isLit(Message message) {
        Map<Subject, Emphasis> marks = selection.marks();
        if (marks.containsKey(subject(message))) {
            return true;
        }
        boolean between = marks.containsKey(new Subject.Messages(message.from(), message.to()));
        if (between && selection.spans().isEmpty()) {
            return message.cause().kind() == Cause.Kind.EXCHANGE;
        }
        return message.cause().spans().stream().anyMatch(selection.spans()::contains) && (between || !anyPair);
    }

    private static Subject subject(Message message) {
        return new Subject.Message(message.from(), message.to(), message.cause().spans());
    }

    private static String hint(Message message) {
        return "Rank " + message.from() + " to rank " + message.to() + ", " + Quantities.bytes(message.bytes()) + "\n"
                + message.cause().explanation();
    }

    private static String name(Activity activity) {
        return activity.name().toLowerCase(Locale.ROOT);
    }

    private Ink ink(Slice slice) {
        Message message = slice.message();
        return message != null && isLit(message) ? Role.ACCENT.blend(Role.PAPER, 0.35) : ink(slice.activity());
    }

    private static Ink ink(Activity activity) {
        return switch (activity) {
            case COMPUTING -> Role.GOOD.blend(Role.PAPER, 0.25);
            case SENDING -> Role.CAUTION.blend(Role.WHITE, 0.3);
            case WAITING -> Role.RULE;
        };
    }

    private double middle(int rank) {
        return pitch * (rank + 0.5);
    }

    private double x(double time) {
        return Math.max(0, Math.min(width, unclipped(time)));
    }

    private double unclipped(double time) {
        return width * (time - window.from()) / window.length();
    }
}
