package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import ropewalk.dependence.Dependence;
import ropewalk.instances.Grouping;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** The arrows between a region's instances. */
final class InstanceArrows {
    private static final int MOST = 2500;

    /** Among the dots of a folded nest, more would hide each other. */
    private static final int MOST_BETWEEN_FOLDED_DOTS = 100;

    private static final Pen FORBIDDING = Pen.line(Role.BAD, 1.4);

    private record Tie<T>(T from, T to) {}

    private final Placing placing;
    private final Sketch sketch;

    InstanceArrows(Placing placing, Sketch sketch) {
        this.placing = placing;
        this.sketch = sketch;
    }

    /** Draws the dependences that a view asks for, and gives their legend. */
    List<Figure> dependences(RegionPicture picture, InstanceView view) {
        Map<Tie<Instance>, Dependence.Kind> ties = tiesOf(picture, view);
        List<Figure> keys = new ArrayList<>();
        ties.values().stream()
                .distinct()
                .map(kind ->
                        view.blamed() ? DependenceInks.key(FORBIDDING, "forbids the step") : DependenceInks.key(kind))
                .forEach(keys::add);
        if (placing.isFolded() && ties.size() > MOST_BETWEEN_FOLDED_DOTS) {
            Map<Tie<Point>, Dependence.Kind> between = betweenCells(ties);
            between.forEach((tie, kind) -> between(tie.from(), tie.to(), penOf(kind, view)));
            keys.add(note(
                    between.isEmpty()
                            ? "all arrows stay within their cells"
                            : "arrows join cells, unless others imply them"));
        } else if (ties.size() > MOST) {
            return List.of(note("too many arrows to draw: filter them, or choose smaller sizes"));
        } else {
            double fade = Math.min(0.72, ties.size() / (placing.isFolded() ? 250.0 : 500.0));
            ties.forEach((tie, kind) -> between(tie.from(), tie.to(), faded(penOf(kind, view), fade)));
        }
        if (view.colour() == Grouping.RANK && !ties.isEmpty()) {
            keys.add(note("only arrows between ranks are drawn"));
        }
        return keys;
    }

    /** An arrow that must be seen, and so arches over dots that touch. */
    void insisting(Instance source, Instance sink, Pen pen) {
        Point from = placing.of(source);
        Point to = placing.of(sink);
        double clear = placing.radius() + 1;
        if (from.distance(to) < 4 * clear + 6 && !from.equals(to)) {
            curve(from, to, clear, (clear + 8) / from.distance(to), pen);
        } else {
            arrow(from, to, clear, pen);
        }
    }

    private void between(Instance source, Instance sink, Pen pen) {
        arrow(placing.of(source), placing.of(sink), placing.radius() + 1, pen);
    }

    private void between(Point cell, Point other, Pen pen) {
        double longer = Math.max(Math.abs(other.x() - cell.x()), Math.abs(other.y() - cell.y()));
        arrow(cell, other, Compartments.SHARE * placing.pitch() / 2 * cell.distance(other) / longer, pen);
    }

    /** Where two instances are tied in several ways, only the first kind is kept. */
    private Map<Tie<Instance>, Dependence.Kind> tiesOf(RegionPicture picture, InstanceView view) {
        Map<Tie<Instance>, Dependence.Kind> ties = new LinkedHashMap<>();
        picture.arrows(view.basis()).stream()
                .filter(arrow -> placing.shows(arrow.from())
                        && placing.shows(arrow.to())
                        && view.arrows().test(arrow.dependence()))
                .filter(arrow -> view.colour() != Grouping.RANK
                        || picture.groupOf(arrow.from(), Grouping.RANK) != picture.groupOf(arrow.to(), Grouping.RANK))
                .filter(arrow -> view.step().isEmpty()
                        || picture.groupOf(arrow.to(), Grouping.TIME_STEP)
                                == view.step().getAsInt())
                .sorted(Comparator.comparing(arrow -> arrow.dependence().kind()))
                .forEach(arrow -> ties.putIfAbsent(
                        new Tie<>(arrow.from(), arrow.to()), arrow.dependence().kind()));
        return ties;
    }

    /** A tie is left out if two shorter ones lead the same way. Being shorter, they cannot all be left out in turn. */
    private Map<Tie<Point>, Dependence.Kind> betweenCells(Map<Tie<Instance>, Dependence.Kind> ties) {
        Map<Point, Map<Point, Dependence.Kind>> onwards = new LinkedHashMap<>();
        ties.forEach((tie, kind) -> onwards.computeIfAbsent(placing.cellOf(tie.from()), unused -> new LinkedHashMap<>())
                .putIfAbsent(placing.cellOf(tie.to()), kind));
        Map<Tie<Point>, Dependence.Kind> kept = new LinkedHashMap<>();
        onwards.forEach((from, sinks) -> sinks.forEach((to, kind) -> {
            double shorter = from.distance(to) - 0.01;
            if (shorter > 0
                    && sinks.keySet().stream()
                            .noneMatch(via -> from.distance(via) < shorter
                                    && via.distance(to) < shorter
                                    && onwards.getOrDefault(via, Map.of()).containsKey(to))) {
                kept.put(new Tie<>(from, to), kind);
            }
        }));
        return kept;
    }

    /** One that would pass through other dots bows round them. */
    private void arrow(Point from, Point to, double clear, Pen pen) {
        double length = from.distance(to);
        if (length >= 2 * clear + 3) {
            curve(from, to, clear, length < 1.6 * placing.pitch() ? 0 : placing.isLine() ? 0.3 : 0.11, pen);
        }
    }

    /** The bow is its height over its length. */
    private void curve(Point from, Point to, double clear, double bow, Pen pen) {
        Point control = from.towards(to, 0.5).plus(2 * bow * (to.y() - from.y()), 2 * bow * (from.x() - to.x()));
        Point start = from.towards(control, clear / from.distance(control));
        Point end = to.towards(control, clear / to.distance(control));
        int pieces = bow == 0 ? 1 : (int) Math.max(bow > 0.3 ? 8 : 2, Math.min(14, from.distance(to) / 9));
        sketch.arrow(
                IntStream.rangeClosed(0, pieces)
                        .mapToObj(k -> start.towards(control, (double) k / pieces)
                                .towards(control.towards(end, (double) k / pieces), (double) k / pieces))
                        .toList(),
                pen);
    }

    private static Pen penOf(Dependence.Kind kind, InstanceView view) {
        return view.blamed() ? FORBIDDING : DependenceInks.of(kind);
    }

    private static Pen faded(Pen pen, double fade) {
        return pen.outlined(Objects.requireNonNull(pen.line()).blend(Role.PAPER, fade), pen.width() * (1 - fade / 2));
    }

    private static Figure note(String text) {
        return Figures.text(text, Lettering.NOTE);
    }
}
