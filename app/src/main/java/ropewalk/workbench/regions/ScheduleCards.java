package ropewalk.workbench.regions;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.affine.Partition;
import ropewalk.compile.RegionPlan;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.linear.Matrix;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.viz.algebra.Typeset;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Failures;

/** What each family of schedules makes of a region, and its partition. All of it is slow. */
public final class ScheduleCards {
    /** A family, as something to pick. */
    public record Family(Strategy strategy) implements Subject {}

    private ScheduleCards() {}

    /** One card for each family. Unless they are to be {@code tried}, those that the scheduler had no need of do not say what they would give. */
    public static List<Card> families(RegionPlan region, boolean tried) {
        Strategy asked = region.pins().wishes(false).strategy();
        return Stream.of(Strategy.values())
                .map(strategy -> (strategy == asked
                                ? chosen(region, strategy)
                                : strategy == Strategy.AUTO
                                        ? Card.of(titleOf(strategy), Role.TEXT, purposeOf(strategy))
                                        : tried
                                                ? other(region.scheduler().attempt(strategy), strategy)
                                                : Card.of(titleOf(strategy), Role.TEXT, purposeOf(strategy)))
                        .standingFor(new Family(strategy)))
                .toList();
    }

    /** The colouring that shows best what a schedule does. */
    public static Grouping colourOf(RegionPicture picture) {
        if (picture.groupCount(Grouping.TILE) > 1) {
            return Grouping.TILE;
        }
        return picture.schedule().strategy() == Strategy.SLICES ? Grouping.SLICE : Grouping.TIME_STEP;
    }

    /** The matrix of each statement. */
    public static Figure partition(RegionPlan region, double width) {
        Partition partition = region.scheduler().partition();
        String words = partition.rank() == 0
                ? "No affine function keeps dependent instances together and others apart, so there is no partition that is free of synchronisation. A schedule must wait between steps, or find slices that are not affine."
                : "Instance x of a statement goes to the thread C·x + c. Dependent instances share a thread, so no thread ever waits for another. The rank of C is the statement's degree of parallelism.";
        List<Figure> matrices = partition.rank() == 0
                ? List.of()
                : partition.rows().entrySet().stream()
                        .map(entry -> matrix(entry.getKey(), entry.getValue()))
                        .toList();
        return Figures.column(
                16,
                Anchor.MIDDLE,
                Figures.text("The affine partition has rank " + partition.rank(), Lettering.HEADING.sized(15)),
                Figures.paragraph(words, Lettering.BODY, Math.min(440, width)),
                Figures.flow(14, width, Anchor.MIDDLE, matrices));
    }

    private static Figure matrix(Instruction statement, List<Affine> rows) {
        List<String> counters = statement.domain().dimensions();
        Map<String, Affine> origin = counters.stream().collect(Collectors.toMap(name -> name, name -> Affine.of(0)));
        Matrix c = rows.stream()
                .map(row -> Matrix.ofRow(
                        counters.stream().mapToLong(row::coefficient).toArray()))
                .reduce(Matrix::above)
                .orElseThrow();
        Figure offset = Typeset.named(
                "c",
                Typeset.vector(rows.stream().map(row -> row.substitute(origin)).toList(), 14),
                14);
        return Figures.standingFor(
                new Subject.Code(statement.span()),
                statement.span().text(),
                Figures.card(
                        Figures.column(
                                6,
                                Anchor.START,
                                Figures.text(
                                        statement.name() + "(" + String.join(", ", counters) + "), line "
                                                + statement.span().line(),
                                        Lettering.HEADING),
                                Figures.row(14, counters.isEmpty() ? Figure.EMPTY : Typeset.named("C", c, 14), offset),
                                Figures.text(
                                        "thread "
                                                + rows.stream()
                                                        .map(Quantities::signed)
                                                        .collect(Collectors.joining(", ", "(", ")")),
                                        Lettering.NOTE)),
                        8,
                        Pen.fill(Role.PANEL).outlined(Role.RULE, 1)));
    }

    private static Card chosen(RegionPlan region, Strategy asked) {
        Attempt.Scheduled chosen = region.scheduled();
        boolean met = asked == Strategy.AUTO || chosen.strategy() == asked;
        return Card.of(
                        titleOf(asked) + (met ? ": " : " gave way to ") + chosen.method(),
                        met ? Role.ACCENT : Role.BAD,
                        String.join("\n", chosen.explanation()),
                        met
                                        && asked != Strategy.AUTO
                                        && region.scheduler().why().size() == 1
                                ? ""
                                : String.join(" ", region.scheduler().why()))
                .chosenIf(true);
    }

    private static Card other(Attempt attempt, Strategy strategy) {
        if (attempt instanceof Attempt.Scheduled found) {
            return Card.of(
                    titleOf(strategy),
                    Role.TEXT,
                    purposeOf(strategy)
                            + (strategy == Strategy.ORIGINAL ? "" : " Here: " + found.method() + ".")
                            + (found.tree().isParallel() ? "" : " Nothing runs in parallel."));
        }
        return Card.of("✗ " + titleOf(strategy), Role.BAD, Failures.sentence(((Attempt.Refused) attempt).reason()));
    }

    private static String purposeOf(Strategy strategy) {
        return switch (strategy) {
            case AUTO -> "Whichever promises to be fastest.";
            case ORIGINAL -> "The loops as they are written.";
            case AFFINE -> "Loops skewed, fused or interchanged.";
            case SLICES -> "Parts that never wait for each other.";
            case FREE -> "Everything as early as it can run.";
            case TILES -> "Blocks that fit in the cache.";
        };
    }

    private static String titleOf(Strategy strategy) {
        return switch (strategy) {
            case AUTO -> "Auto";
            case ORIGINAL -> "Original";
            case AFFINE -> "Affine";
            case SLICES -> "Slices";
            case FREE -> "Free";
            case TILES -> "Tiles";
        };
    }
}
