package ropewalk.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.Transformation;
import ropewalk.flow.Headings;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/**
 * A statement, and where it stands.
 *
 * @param siblings the list that holds it
 * @param parent null at the top of its procedure
 */
public record Spot(
        Unit unit,
        Procedure procedure,
        List<Step> siblings,
        int place,
        @Nullable Spot parent) {
    /** Every statement that a transformation can name, in the order of the source. */
    public static List<Spot> all(Unit unit) {
        List<Spot> spots = new ArrayList<>();
        unit.procedures().forEach(procedure -> collect(unit, procedure, procedure.body(), null, spots));
        spots.removeIf(spot -> !spot.step().span().source().equals(unit.source()));
        return spots;
    }

    private static void collect(
            Unit unit, Procedure procedure, List<Step> steps, @Nullable Spot parent, List<Spot> spots) {
        for (int place = 0; place < steps.size(); place++) {
            Spot spot = new Spot(unit, procedure, steps, place, parent);
            if (!(spot.step() instanceof Step.Label
                    || spot.step() instanceof Step.Declare
                    || spot.step() instanceof Step.Marked)) {
                spots.add(spot);
            }
            Steps.blocks(spot.step()).forEach(block -> collect(unit, procedure, block, spot, spots));
        }
    }

    /** The first statement that begins on a line, which for most transformations must be a loop. */
    public static Optional<Spot> onLine(Unit unit, int line) {
        return all(unit).stream()
                .filter(spot -> spot.step().span().line() == line)
                .findFirst();
    }

    static Optional<Spot> of(Unit unit, Transformation edit) {
        return namesakes(unit, edit.procedure(), edit.at())
                .skip(Math.max(0, edit.occurrence() - 1))
                .findFirst();
    }

    private static Stream<Spot> namesakes(Unit unit, String procedure, String heading) {
        return all(unit).stream()
                .filter(spot -> spot.procedure.name().equals(procedure)
                        && spot.heading().equals(heading));
    }

    /** A transformation at this statement. */
    public Transformation edit(Transformation.Kind kind) {
        long earlier = namesakes(unit, procedure.name(), heading())
                .takeWhile(spot -> !spot.isSameAs(this))
                .count();
        return kind.isLocal()
                ? new Transformation(kind, procedure.name(), heading(), (int) earlier + 1, 1, false)
                : Transformation.ofFile(kind);
    }

    public Step step() {
        return siblings.get(place);
    }

    private String heading() {
        return step() instanceof Step.Count loop ? "for " + loop.counter() : Headings.of(step(), unit);
    }

    private boolean isSameAs(Spot other) {
        return place == other.place && step().equals(other.step());
    }

    Step.Count loop() {
        if (step() instanceof Step.Count loop) {
            return loop;
        }
        throw new Refusal("this is not a counted loop", step().span());
    }

    /** The procedure's body, with this statement and those up to {@code end} replaced. */
    List<Step> replacing(int end, List<Step> replacement) {
        List<Step> changed = new ArrayList<>(siblings.subList(0, place));
        changed.addAll(replacement);
        changed.addAll(siblings.subList(end, siblings.size()));
        if (parent == null) {
            return changed;
        }
        return parent.replacing(
                parent.place + 1,
                List.of(Steps.withBlocks(parent.step(), block -> block.equals(siblings) ? changed : block)));
    }

    List<Step> replacing(Step... replacement) {
        return replacing(place + 1, List.of(replacement));
    }
}
