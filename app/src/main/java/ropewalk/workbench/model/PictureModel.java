package ropewalk.workbench.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import ropewalk.cost.NestCost;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.source.Source;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.Spaces;
import ropewalk.viz.traffic.ComparisonFigure;
import ropewalk.viz.traffic.MappingFigure;

/** The selected nest's spaces and mapping at the size of the pictures, and its comparison with a kept plan. */
public final class PictureModel {
    private final Session session;
    private final PlanModel plan;
    private final ObservableValue<Boolean> showing;

    public PictureModel(Session session, ObservableValue<Boolean> showing) {
        this.session = session;
        this.plan = session.plan();
        this.showing = showing;
    }

    /** The iterations, then the arrays that pass a test. */
    public Derived<List<Space>> spaces(Predicate<ArrayPicture> shown) {
        return ofPicture(picture -> Stream.concat(
                        Stream.of(Spaces.iterations(picture)),
                        picture.arrays().stream().filter(shown).map(Spaces::array))
                .toList());
    }

    public Derived<Figure> mapping() {
        return ofPicture(picture -> MappingFigure.of(
                picture.mapping(), picture.traffic(), NestCost.reductions(picture.plan(), picture.nest())));
    }

    /** This plan beside the one that was kept or, while none is, beside the planner's own choice. */
    public Derived<Figure> comparison(ObservableValue<Optional<Request>> kept) {
        return new Derived<Figure>(
                        session.workers(),
                        () -> plan.nest().getValue().map(current -> {
                            Request now = plan.request();
                            Optional<Request> earlier = kept.getValue();
                            Request other = new Request(
                                    earlier.map(Request::planText).orElse(new Source("", "")),
                                    earlier.orElse(now).ranks(),
                                    now.costSizes(),
                                    now.terms(),
                                    now.costs());
                            SizeChoice size = plan.pictureSizes().get();
                            String costSizes =
                                    now.costSizes().describe(plan.sizeNames().getValue());
                            return () -> ComparisonFigure.of(
                                    side(
                                            earlier.isPresent() ? "Kept" : "Automatic",
                                            PlannedNest.in(
                                                            other.plan(current.compilation())
                                                                    .compilation(),
                                                            current.nest().id())
                                                    .orElseThrow(),
                                            size),
                                    side("Now", current, size),
                                    costSizes);
                        }),
                        plan.nest(),
                        plan.pictureSizes(),
                        kept)
                .onlyWhile(showing);
    }

    private <T> Derived<T> ofPicture(Function<NestPicture, T> drawing) {
        return new Derived<T>(
                        session.workers(),
                        () -> plan.nest().getValue().map(nest -> {
                            SizeChoice size = plan.pictureSizes().get();
                            return () -> drawing.apply(nest.picture(size));
                        }),
                        plan.nest(),
                        plan.pictureSizes())
                .onlyWhile(showing);
    }

    private static ComparisonFigure.Side side(String name, PlannedNest nest, SizeChoice size) {
        NestPicture picture = nest.picture(size);
        return new ComparisonFigure.Side(
                name + ": " + nest.summary(), Spaces.iterations(picture), picture.traffic(), nest.cost());
    }
}
