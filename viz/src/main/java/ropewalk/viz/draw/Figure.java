package ropewalk.viz.draw;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A finished drawing with its origin at the top left. Later marks cover earlier ones. */
public record Figure(double width, double height, List<Mark> marks) {
    public static final Figure EMPTY = new Figure(0, 0, List.of());

    /** Every target, the lowest first, in this figure's coordinates. */
    public List<Mark.Target> targets() {
        List<Mark.Target> targets = new ArrayList<>();
        visit(new Point(0, 0), (origin, mark) -> {
            if (mark instanceof Mark.Target target) {
                List<Point> outline = target.outline().stream()
                        .map(point -> point.plus(origin.x(), origin.y()))
                        .toList();
                targets.add(new Mark.Target(outline, target.subject(), target.hint()));
            }
        });
        return targets;
    }

    /** Gives every mark but the insets, in drawing order, with the origin of the figure that holds it. */
    public void visit(Point origin, BiConsumer<Point, Mark> visitor) {
        for (Mark mark : marks) {
            if (mark instanceof Mark.Inset inset) {
                inset.figure().visit(origin.plus(inset.at().x(), inset.at().y()), visitor);
            } else {
                visitor.accept(origin, mark);
            }
        }
    }

    /** All the text, for readers who cannot see the figure. */
    public String words() {
        List<String> words = new ArrayList<>();
        visit(new Point(0, 0), (origin, mark) -> {
            if (mark instanceof Mark.Text text) {
                words.add(text.text());
            }
        });
        return String.join(" ", words);
    }
}
