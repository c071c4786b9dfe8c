package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.scop.Instruction;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/**
 * Puts the instances of all statements in one box, with an axis for each depth of loop. A statement outside an inner loop
 * goes just before or just after that loop's range. Of a deeper nest, the three innermost loops are shown, in one
 * iteration of the others. The innermost may be folded into {@link Compartments}.
 */
final class Placing {
    private static final double GAP = 30;
    private static final double WIDEST_CELL = 100;

    private final List<Instruction> statements;
    private final int hidden;
    private final List<String> names = new ArrayList<>();
    private final Map<Instance, List<Long>> coordinates = new LinkedHashMap<>();
    private final String fixed;
    private final boolean apart;
    private final int columns;
    private final Plot plot;
    private final Figure frame;
    private final double radius;
    private final boolean crowded;
    private final @Nullable Compartments compartments;
    private final String innermost;

    Placing(RegionPicture picture, InstanceView view, double side) {
        List<Instance> all = picture.instances();
        Instance deepest = Collections.max(
                all, Comparator.comparingInt(instance -> instance.counters().size()));
        int depth = deepest.counters().size();
        hidden = Math.max(0, depth - 3);
        List<Instance> shown = all.stream()
                .filter(instance -> instance.counters().size() >= hidden
                        && instance.counters()
                                .subList(0, hidden)
                                .equals(deepest.counters().subList(0, hidden)))
                .toList();
        statements = shown.stream().map(Instance::instruction).distinct().toList();
        fixed = IntStream.range(0, hidden)
                .mapToObj(
                        level -> ", " + deepest.instruction().loops().get(level).name() + " = "
                                + deepest.counters().get(level))
                .collect(Collectors.joining());
        shown.forEach(instance -> coordinates.put(instance, new ArrayList<>()));
        boolean folded = InstanceFigure.isDeep(picture) && !InstanceFigure.isSolid(picture, view);
        compartments = folded ? new Compartments(shown, statements, depth - 1) : null;
        innermost = folded ? namesAt(depth - 1) : "";
        IntStream.range(hidden, folded ? depth - 1 : Math.max(1, depth))
                .forEach(level -> addAxis(level, shown, deepest.instruction()));
        apart = view.layout() == InstanceView.Layout.APART && statements.size() > 1;
        columns = !apart || names.size() == 1 ? 1 : (int) Math.ceil(Math.sqrt(statements.size()));
        plot = new Plot(
                names,
                Plot.around(coordinates.values(), names.size()),
                view.camera(),
                (side - GAP * (columns - 1)) / columns,
                folded ? WIDEST_CELL : Plot.WIDEST_PITCH);
        Sketch axes = new Sketch();
        plot.frame(axes);
        coordinates
                .values()
                .forEach(at -> axes.reserve(
                        plot.at(at).x() - plot.pitch() / 2,
                        plot.at(at).y() - plot.pitch() / 2,
                        plot.pitch(),
                        plot.pitch()));
        frame = axes.figure();
        crowded = !apart && Set.copyOf(coordinates.values()).size() < coordinates.size();
        radius = compartments != null
                ? Math.max(0.8, 0.44 * compartments.spacing(plot.pitch()))
                : Math.max(1.3, plot.pitch() * (crowded ? 0.11 : plot.isSolid() ? 0.14 : 0.19));
    }

    private void addAxis(int level, List<Instance> shown, Instruction deepest) {
        LongSummaryStatistics range = shown.stream()
                .filter(instance -> instance.counters().size() > level)
                .mapToLong(instance -> instance.counters().get(level))
                .summaryStatistics();
        names.add(namesAt(level));
        for (Instance instance : shown) {
            Instruction statement = instance.instruction();
            boolean before = picturedBefore(statement, deepest);
            Objects.requireNonNull(coordinates.get(instance))
                    .add(
                            statement.depth() > level
                                    ? instance.counters().get(level)
                                    : range.getCount() == 0 ? 0 : before ? range.getMin() - 1 : range.getMax() + 1);
        }
    }

    private String namesAt(int level) {
        return statements.stream()
                .filter(statement -> statement.depth() > level)
                .map(statement -> statement.loops().get(level).name())
                .distinct()
                .limit(3)
                .collect(Collectors.joining(", "));
    }

    private static boolean picturedBefore(Instruction statement, Instruction deepest) {
        int shared = statement.sharedDepth(deepest);
        return statement.position().get(shared) < deepest.position().get(shared);
    }

    /** Such as ", t = 0", for the loops that are not shown. */
    String fixed() {
        return fixed;
    }

    boolean isFolded() {
        return compartments != null;
    }

    /** How to read a folded picture. */
    Optional<String> folding() {
        return isFolded() ? Optional.of(innermost + " runs across each cell") : Optional.empty();
    }

    boolean isLine() {
        return names.size() == 1;
    }

    double radius() {
        return radius;
    }

    double pitch() {
        return plot.pitch();
    }

    boolean shows(Instance instance) {
        return coordinates.containsKey(instance);
    }

    List<Instance> backToFront() {
        return coordinates.keySet().stream()
                .sorted(Comparator.comparingDouble(instance -> -plot.depth(coordinatesOf(instance))))
                .toList();
    }

    /** The number of the box that an instance is in. */
    int panelOf(Instance instance) {
        return apart ? statements.indexOf(instance.instruction()) : 0;
    }

    /** Statements that share a point sit round it. */
    Point of(Instance instance) {
        if (compartments != null) {
            Point offset = compartments.offsetOf(instance, plot.pitch());
            return cellOf(instance).plus(offset.x(), offset.y());
        }
        Point origin = originOf(panelOf(instance));
        double angle = Math.PI * (1.25 + 2.0 * statements.indexOf(instance.instruction()) / statements.size());
        double ring = crowded ? plot.pitch() * 0.2 : 0;
        return plot.at(coordinatesOf(instance))
                .plus(origin.x() + ring * Math.cos(angle), origin.y() + ring * Math.sin(angle));
    }

    Point cellOf(Instance instance) {
        return plot.at(coordinatesOf(instance));
    }

    private List<Long> coordinatesOf(Instance instance) {
        return Objects.requireNonNull(coordinates.get(instance));
    }

    private Point originOf(int panel) {
        int row = panel / columns;
        return new Point((panel % columns) * (frame.width() + GAP), row * (frame.height() + GAP));
    }

    void frames(Sketch sketch) {
        Mark.Inset inset = (Mark.Inset) frame.marks().get(0);
        for (int panel = 0; panel < (apart ? statements.size() : 1); panel++) {
            Point corner = originOf(panel).plus(-inset.at().x(), -inset.at().y());
            sketch.place(corner.x(), corner.y(), frame);
            if (apart) {
                sketch.text(
                        corner.x(), corner.y() + 6, statements.get(panel).name(), Mark.Anchor.START, Lettering.HEADING);
            }
        }
    }
}
