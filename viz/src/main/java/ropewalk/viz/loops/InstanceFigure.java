package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.geometry.euclidean.twod.Vector2D;
import org.apache.commons.math3.geometry.euclidean.twod.hull.MonotoneChain;
import ropewalk.closure.CorrectedTiles;
import ropewalk.dependence.Dependence;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.instances.RegionPicture.Grouping;
import ropewalk.scop.Instruction;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;

/** A region's instances as dots, with arrows for their dependences, in two or three dimensions. */
public final class InstanceFigure {
    /** What a dot stands for. */
    public record Dot(Instance instance) implements Subject {}

    private static final int MOST_ARROWS = 2500;
    private static final int MOST_KEYS = 12;
    private static final double ROOM_FOR_NUMBERS = 7;
    private static final Pen FORBIDDING = Pen.line(Role.BAD, 1.4);
    private static final Pen CYCLE = Pen.line(Role.BAD, 2.2);

    private final RegionPicture picture;
    private final InstanceView view;
    private final Placing placing;
    private final Sketch sketch = new Sketch();
    private final List<Figure> keys = new ArrayList<>();

    private InstanceFigure(RegionPicture picture, InstanceView view, double side) {
        this.picture = picture;
        this.view = view;
        this.placing = new Placing(picture, view, side);
    }

    /** Whether turning the camera changes anything. */
    public static boolean isSolid(RegionPicture picture) {
        return picture.instances().stream()
                .anyMatch(instance -> instance.counters().size() >= 3);
    }

    /** The picture is about {@code side} wide and high, with its caption above and its legend below. */
    public static Figure of(RegionPicture picture, InstanceView view, double side) {
        if (picture.instances().isEmpty()) {
            return Figures.text(
                    picture.isTooLarge()
                            ? "Over " + Quantities.count(RegionPicture.MOST_INSTANCES)
                                    + " instances are too many to draw: choose smaller sizes"
                            : "Nothing runs at these sizes",
                    Lettering.NOTE);
        }
        return new InstanceFigure(picture, view, side).draw(side);
    }

    private Figure draw(double side) {
        placing.frames(sketch);
        colourKeys();
        arrows();
        placing.backToFront().forEach(this::dot);
        if (view.tiles()) {
            tiles();
        }
        if (view.correction()) {
            picture.correction().ifPresent(this::correction);
        }
        String sizes = picture.sizes().entrySet().stream()
                .map(size -> ", " + size.getKey() + " = " + size.getValue())
                .collect(Collectors.joining());
        String tile = picture.schedule().tile().stream().map(Object::toString).collect(Collectors.joining(" × "));
        String caption = picture.schedule().method() + (tile.isEmpty() ? "" : " of " + tile) + sizes + placing.fixed();
        return Figures.column(
                8,
                Anchor.MIDDLE,
                Figures.flow(
                        8,
                        side,
                        Anchor.MIDDLE,
                        List.of(
                                Figures.text("Instances", Lettering.HEADING),
                                Figures.text(caption, Lettering.NOTE.sized(12.5)))),
                sketch.figure(),
                Figures.flow(14, side, Anchor.MIDDLE, keys));
    }

    private Ink inkOf(int group) {
        if (view.colour() == Grouping.TIME_STEP) {
            // Time runs from blue to orange, which colour-blind readers can tell apart.
            return new Ink.OfRank(0)
                    .blend(new Ink.OfRank(1), group / Math.max(1.0, picture.groupCount(Grouping.TIME_STEP) - 1));
        }
        return group < 0 ? Role.MUTED : new Ink.OfRank(group);
    }

    /** Ranks are counted from 0, as everywhere, and all else from 1. */
    private String numberOf(int group) {
        return Integer.toString(view.colour() == Grouping.RANK ? group : group + 1);
    }

    private void colourKeys() {
        int count = picture.groupCount(view.colour());
        if (view.colour() == Grouping.STATEMENT) {
            List<Instruction> statements = picture.instances().stream()
                    .map(Instance::instruction)
                    .distinct()
                    .toList();
            IntStream.range(0, Math.min(MOST_KEYS, statements.size()))
                    .forEach(k -> keys.add(Figures.standingFor(
                            new Subject.Code(statements.get(k).span()),
                            statements.get(k).span().text(),
                            Figures.row(
                                    5,
                                    swatch(k),
                                    Figures.text(
                                            statements.get(k).name() + ", line "
                                                    + statements.get(k).span().line(),
                                            Lettering.NOTE)))));
            return;
        }
        List<Figure> swatches = new ArrayList<>(IntStream.range(0, Math.min(count, 8))
                .mapToObj(k -> swatch(view.colour() == Grouping.TIME_STEP && count > 8 ? k * (count - 1) / 7 : k))
                .toList());
        swatches.add(Figures.text(
                " "
                        + Quantities.count(
                                count,
                                view.colour().name().toLowerCase(Locale.ROOT).replace('_', ' ')),
                Lettering.NOTE));
        keys.add(Figures.row(2, Anchor.MIDDLE, swatches));
    }

    private Figure swatch(int group) {
        Sketch swatch = new Sketch();
        swatch.disc(new Point(0, 0), 5, Pen.fill(inkOf(group)));
        return swatch.figure();
    }

    private void dot(Instance instance) {
        Point at = placing.of(instance);
        double radius = placing.radius();
        int group = picture.groupOf(instance, view.colour());
        int ahead = picture.groupOf(instance, Grouping.TIME_STEP) - view.step().orElse(Integer.MAX_VALUE);
        Ink ink = ahead > 0 ? Role.PAPER : inkOf(group);
        sketch.disc(
                at,
                radius,
                Pen.fill(ink)
                        .outlined(ahead > 0 ? Role.MUTED : ahead == 0 ? Role.TEXT : Role.PAPER, ahead == 0 ? 2 : 0.7));
        if (radius >= ROOM_FOR_NUMBERS && view.colour() != Grouping.STATEMENT && group >= 0 && group < 99) {
            sketch.text(
                    at.x(),
                    at.y(),
                    numberOf(group),
                    Anchor.MIDDLE,
                    Lettering.BODY.sized(1.1 * radius).in(new Ink.LegibleOn(ink)));
        }
        String hint = view.colour() == Grouping.STATEMENT || group < 0
                ? ""
                : ": " + view.colour().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + numberOf(group);
        sketch.target(
                at.x() - radius - 1,
                at.y() - radius - 1,
                2 * radius + 2,
                2 * radius + 2,
                new Dot(instance),
                instance + hint);
    }

    /** Where two instances are tied in several ways, only the first kind is drawn. */
    private void arrows() {
        Map<List<Instance>, Dependence.Kind> ties = new LinkedHashMap<>();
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
                        List.of(arrow.from(), arrow.to()), arrow.dependence().kind()));
        if (ties.size() > MOST_ARROWS) {
            keys.add(Figures.text("too many arrows to draw: filter them, or choose smaller sizes", Lettering.NOTE));
            return;
        }
        double fade = Math.min(0.72, ties.size() / 500.0);
        ties.forEach((ends, kind) -> {
            Pen pen = view.blamed() ? FORBIDDING : DependenceInks.of(kind);
            arrow(
                    ends.get(0),
                    ends.get(1),
                    pen.outlined(
                            Objects.requireNonNull(pen.line()).blend(Role.PAPER, fade), pen.width() * (1 - fade / 2)));
        });
        ties.values().stream()
                .distinct()
                .map(kind ->
                        view.blamed() ? DependenceInks.key(FORBIDDING, "forbids the step") : DependenceInks.key(kind))
                .forEach(keys::add);
        if (view.colour() == Grouping.RANK && !ties.isEmpty()) {
            keys.add(Figures.text("only arrows between ranks are drawn", Lettering.NOTE));
        }
    }

    /** One that would pass through other dots bows round them. */
    private void arrow(Instance source, Instance sink, Pen pen) {
        Point from = placing.of(source);
        Point to = placing.of(sink);
        double length = from.distance(to);
        double clear = placing.radius() + 1;
        if (length < 2 * clear + 3) {
            return;
        }
        double bow = length < 1.6 * placing.pitch() ? 0 : placing.isLine() ? 0.3 : 0.11;
        Point control = from.towards(to, 0.5).plus(2 * bow * (to.y() - from.y()), 2 * bow * (from.x() - to.x()));
        Point start = from.towards(control, clear / from.distance(control));
        Point end = to.towards(control, clear / to.distance(control));
        int pieces = bow == 0 ? 1 : (int) Math.max(2, Math.min(14, length / 9));
        sketch.arrow(
                IntStream.rangeClosed(0, pieces)
                        .mapToObj(k -> start.towards(control, (double) k / pieces)
                                .towards(control.towards(end, (double) k / pieces), (double) k / pieces))
                        .toList(),
                pen);
    }

    private void tiles() {
        Map<List<Integer>, List<Vector2D>> corners = new LinkedHashMap<>();
        double pad = Math.max(placing.radius() + 2, 0.3 * placing.pitch());
        for (Instance instance : placing.backToFront()) {
            int tile = picture.groupOf(instance, Grouping.TILE);
            Point at = placing.of(instance);
            for (int k = 0; tile >= 0 && k < 8; k++) {
                corners.computeIfAbsent(List.of(tile, placing.panelOf(instance)), unused -> new ArrayList<>())
                        .add(new Vector2D(
                                Math.rint(at.x() + pad * Math.cos((k + 0.5) * Math.PI / 4)),
                                Math.rint(at.y() + pad * Math.sin((k + 0.5) * Math.PI / 4))));
            }
        }
        corners.forEach((key, points) -> {
            Ink ink = view.colour() == Grouping.TILE ? inkOf(key.get(0)) : Role.MUTED;
            List<Point> hull = new MonotoneChain()
                    .findHullVertices(points).stream()
                            .map(corner -> new Point(corner.getX(), corner.getY()))
                            .toList();
            sketch.polygon(hull, Pen.fill(new Ink.Glass(ink)).outlined(ink.blend(Role.PAPER, 0.3), 1));
        });
    }

    private void correction(CorrectedTiles tiles) {
        List<Instance> moved = tiles.instances().stream()
                .filter(CorrectedTiles.Placed::moved)
                .map(InstanceFigure::instanceOf)
                .filter(placing::shows)
                .toList();
        moved.forEach(instance -> sketch.disc(placing.of(instance), placing.radius() + 2.5, Pen.line(Role.BAD, 1.4)));
        Sketch ring = new Sketch();
        ring.disc(new Point(0, 0), 6, Pen.line(Role.BAD, 1.4));
        keys.add(Figures.row(
                5,
                ring.figure(),
                Figures.text(Quantities.count(moved.size()) + " moved out of a rectangular tile", Lettering.NOTE)));
        tiles.cycle().stream()
                .filter(link -> placing.shows(instanceOf(link.source())) && placing.shows(instanceOf(link.sink())))
                .forEach(link -> arrow(instanceOf(link.source()), instanceOf(link.sink()), CYCLE));
        if (!tiles.cycle().isEmpty()) {
            keys.add(DependenceInks.key(CYCLE, "a cycle among the rectangular tiles"));
        }
    }

    private static Instance instanceOf(CorrectedTiles.Placed placed) {
        return new Instance(placed.instruction(), placed.counters());
    }
}
