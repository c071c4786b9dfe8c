package ropewalk.viz.draw;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ropewalk.source.Span;

/**
 * What every view shows for one selection.
 *
 * @param spans the pieces of source that it leads to, which views of code and graphs mark
 * @param sentence what it means, or nothing
 */
public record Highlights(Map<Subject, Emphasis> marks, List<Span> spans, String sentence) {
    public static final Highlights NONE = new Highlights(Map.of(), List.of(), "");

    /** A subject with none of its counterparts. */
    public static Highlights of(Subject subject) {
        List<Span> spans = subject instanceof Subject.Code code
                ? List.of(code.span())
                : subject instanceof Subject.Message message ? message.causes() : List.of();
        return new Highlights(Map.of(subject, Emphasis.PICKED), spans, "");
    }

    public Highlights with(Subject subject, Emphasis emphasis) {
        Map<Subject, Emphasis> more = new HashMap<>(marks);
        more.put(subject, emphasis);
        return new Highlights(more, spans, sentence);
    }

    /** The outlines to draw over a figure's targets, in the figure's coordinates, for a view at a scale. */
    public Figure over(List<Mark.Target> targets, double scale) {
        List<Mark> lines = new ArrayList<>();
        Map<Emphasis, List<Mark.Target>> marked = targets.stream()
                .filter(target -> marks.containsKey(target.subject()))
                .collect(Collectors.groupingBy(
                        target -> marks.getOrDefault(target.subject(), Emphasis.PICKED),
                        TreeMap::new,
                        Collectors.toList()));
        marked.forEach((emphasis, group) -> {
            boolean single = emphasis != Emphasis.REGION;
            List<List<Point>> outlines =
                    single ? group.stream().map(Mark.Target::outline).toList() : border(group);
            // A rim of the paper's colour sets the line off from any rank's colour.
            double width = emphasis == Emphasis.PICKED ? 2.6 : 2;
            for (Pen pen :
                    List.of(Pen.line(Ink.Role.PAPER, 2.2 * width / scale), Pen.line(emphasis.ink(), width / scale))) {
                outlines.forEach(outline -> lines.add(new Mark.Polyline(outline, single, pen)));
            }
        });
        return new Figure(0, 0, lines);
    }

    /** The edges that no two targets share. */
    private static List<List<Point>> border(List<Mark.Target> targets) {
        Map<Point, List<Point>> byMiddle = new HashMap<>();
        for (Mark.Target target : targets) {
            Point from = target.outline().get(target.outline().size() - 1);
            for (Point to : target.outline()) {
                Point middle = from.towards(to, 0.5);
                // The odd shift keeps round coordinates away from the places where rounding changes.
                Point key = new Point(Math.floor(4 * middle.x() + 0.123), Math.floor(4 * middle.y() + 0.123));
                if (byMiddle.remove(key) == null) {
                    byMiddle.put(key, List.of(from, to));
                }
                from = to;
            }
        }
        return List.copyOf(byMiddle.values());
    }
}
