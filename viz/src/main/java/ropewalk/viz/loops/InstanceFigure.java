package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.geometry.euclidean.twod.Vector2D;
import org.apache.commons.math3.geometry.euclidean.twod.hull.MonotoneChain;
import ropewalk.closure.CorrectedTiles;
import ropewalk.instances.Grouping;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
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

    private static final int MOST_KEYS = 12;
    private static final double ROOM_FOR_NUMBERS = 7;
    private static final double NARROWEST_WORDS = 400;
    private static final Pen CYCLE = Pen.line(Role.BAD, 2.2);

    private final RegionPicture picture;
    private final InstanceView view;
    private final Placing placing;
    private final Sketch sketch = new Sketch();
    private final InstanceArrows arrows;
    private final List<Figure> keys = new ArrayList<>();

    private InstanceFigure(RegionPicture picture, InstanceView view, double side) {
        this.picture = picture;
        this.view = view;
        this.placing = new Placing(picture, view, side);
        this.arrows = new InstanceArrows(placing, sketch);
    }

    /** Whether it has three axes, which a cube shows or else the cells of a plane. */
    public static boolean isDeep(RegionPicture picture) {
        return picture.instances().stream()
                .anyMatch(instance -> instance.counters().size() >= 3);
    }

    /** Whether it has three axes and statements of different depths, which would crowd a cube. */
    public static boolean canFold(RegionPicture picture) {
        return isDeep(picture)
                && picture.instances().stream()
                                .map(instance -> instance.counters().size())
                                .distinct()
                                .count()
                        > 1;
    }

    /** Whether turning the camera changes anything. */
    public static boolean isSolid(RegionPicture picture, InstanceView view) {
        return isDeep(picture) && !(view.layout() == InstanceView.Layout.FOLDED && canFold(picture));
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
        return new InstanceFigure(picture, view, side).draw(Math.max(NARROWEST_WORDS, side));
    }

    private Figure draw(double width) {
        placing.frames(sketch);
        if (placing.isFolded()) {
            cells();
        }
        colourKeys();
        placing.folding().ifPresent(words -> keys.add(Figures.text(words, Lettering.NOTE)));
        keys.addAll(arrows.dependences(picture, view));
        placing.backToFront().forEach(this::dot);
        if (view.tiles() && !placing.isFolded()) {
            tiles();
        }
        if (view.correction()) {
            picture.correction().ifPresent(this::correction);
        }
        String sizes = picture.sizes().entrySet().stream()
                .map(size -> ", " + size.getKey() + " = " + size.getValue())
                .collect(Collectors.joining());
        String tile = sizesOf(picture.schedule().tile());
        picture.realTile()
                .ifPresent(real -> keys.add(Figures.text("the real tiles are " + sizesOf(real), Lettering.NOTE)));
        String caption = picture.schedule().method() + (tile.isEmpty() ? "" : " of " + tile) + sizes + placing.fixed();
        return Figures.column(
                8,
                Anchor.MIDDLE,
                Figures.flow(
                        8,
                        width,
                        Anchor.MIDDLE,
                        List.of(
                                Figures.text("Instances", Lettering.HEADING),
                                Figures.text(caption, Lettering.NOTE.sized(12.5)))),
                sketch.figure(),
                Figures.flow(14, width, Anchor.MIDDLE, keys));
    }

    private static String sizesOf(List<Integer> tile) {
        return tile.stream().map(Object::toString).collect(Collectors.joining(" × "));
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
        swatches.add(Figures.text(" " + Quantities.count(count, view.colour().noun()), Lettering.NOTE));
        keys.add(Figures.row(2, Anchor.MIDDLE, swatches));
    }

    private Figure swatch(int group) {
        Sketch swatch = new Sketch();
        swatch.disc(new Point(0, 0), 5, Pen.fill(inkOf(group)));
        return swatch.figure();
    }

    /** Unless the colours are statements', a cell is tinted as most of its instances are. */
    private void cells() {
        double side = Compartments.SHARE * placing.pitch();
        placing.backToFront().stream()
                .collect(Collectors.groupingBy(
                        placing::cellOf,
                        LinkedHashMap::new,
                        Collectors.groupingBy(
                                instance -> picture.groupOf(instance, view.colour()), Collectors.counting())))
                .forEach((middle, counts) -> {
                    int most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
                    Pen pen = view.colour() == Grouping.STATEMENT
                            ? Pen.fill(Role.PANEL).outlined(Role.RULE, 0.6)
                            : Pen.fill(inkOf(most).blend(Role.PAPER, 0.7)).outlined(inkOf(most), 0.8);
                    sketch.box(middle.x() - side / 2, middle.y() - side / 2, side, side, side / 10, pen);
                });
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
                        .outlined(
                                ahead > 0 ? Role.MUTED : ahead == 0 ? Role.TEXT : ink.blend(Role.TEXT, 0.35),
                                Math.min(radius / 2, ahead == 0 ? 2 : 0.7)));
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
                : ": " + view.colour().noun() + " " + numberOf(group);
        sketch.target(
                at.x() - radius - 1,
                at.y() - radius - 1,
                2 * radius + 2,
                2 * radius + 2,
                new Dot(instance),
                instance + hint);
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
        moved.forEach(instance -> sketch.disc(
                placing.of(instance), placing.radius() + (placing.isFolded() ? 1.2 : 2.5), Pen.line(Role.BAD, 1.4)));
        Sketch ring = new Sketch();
        ring.disc(new Point(0, 0), 6, Pen.line(Role.BAD, 1.4));
        keys.add(Figures.row(
                5,
                ring.figure(),
                Figures.text(Quantities.count(moved.size()) + " moved out of a rectangular tile", Lettering.NOTE)));
        tiles.cycle().stream()
                .filter(link -> placing.shows(instanceOf(link.source())) && placing.shows(instanceOf(link.sink())))
                .forEach(link -> arrows.insisting(instanceOf(link.source()), instanceOf(link.sink()), CYCLE));
        if (!tiles.cycle().isEmpty()) {
            keys.add(DependenceInks.key(CYCLE, "a cycle among the rectangular tiles"));
        }
    }

    private static Instance instanceOf(CorrectedTiles.Placed placed) {
        return new Instance(placed.instruction(), placed.counters());
    }
}
