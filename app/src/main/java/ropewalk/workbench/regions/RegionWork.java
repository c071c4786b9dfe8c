package ropewalk.workbench.regions;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.RegionPlan;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Session;

/** Background work on the selected region, done only while a stage shows it. */
public record RegionWork(Session session, ObservableValue<Boolean> showing) {
    /** The recipe reads the other inputs on the home thread. */
    public <T> Derived<T> of(Function<RegionPlan, Callable<T>> recipe, ObservableValue<?>... inputs) {
        ObservableValue<Optional<RegionPlan>> region = session.regions().region();
        Derived<T> work = new Derived<T>(
                        session.workers(),
                        () -> region.getValue().map(recipe),
                        Stream.concat(Stream.of(region), Stream.of(inputs)).toArray(ObservableValue<?>[]::new))
                .onlyWhile(showing);
        session.document().onOpen(work::clear);
        return work;
    }

    /** The region's parameters at the size of the pictures. */
    Map<String, Long> sizesOf(RegionPlan region) {
        return session.plan().pictureSizes().get().of(region.scop().parameters().keySet());
    }
}
