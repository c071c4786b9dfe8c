package ropewalk.picture;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import ropewalk.cost.Estimator;
import ropewalk.cost.Flow;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.nest.Shape;
import ropewalk.plan.Exchange;
import ropewalk.sets.IntegerSet;

/** One array of a nest's picture. */
public record ArrayPicture(NestPicture of, Variable array, Shape shape) {
    public String name() {
        return of.nest().nameOf(array);
    }

    /** Such as "Array x" or "Result y". It tells the arrays of one picture apart. */
    public String title() {
        return isResult() ? "Result" + (name().equals("result") ? "" : " " + name()) : "Array " + name();
    }

    /** The rank that owns an element, or {@link NestPicture#EVERY_RANK}. */
    public int ownerOf(List<Long> element) {
        return layout().map(layout -> of.rankAt(
                        shape.indices(),
                        element,
                        layout.ownerOf(shape.element()),
                        layout.template().at(of.sizes(), of.plan().machine())))
                .orElse(NestPicture.EVERY_RANK);
    }

    public boolean isResult() {
        return of.nest().results().containsKey(array);
    }

    /** Empty when every rank has the whole array. */
    public Optional<Layout> layout() {
        return of.plan().layoutOf(array);
    }

    /** How many points {@link #elements} would list. */
    public long elementCount() {
        return Estimator.elementsOf(shape, of.sizes()).count().longValue();
    }

    /** Each element with its owner. */
    public List<Point> elements() {
        return NestPicture.listed(this::visitElements);
    }

    /** Gives each element with its owner, in lexicographic order, and keeps none. */
    public void visitElements(ObjIntConsumer<long[]> visitor) {
        IntegerSet all = Estimator.elementsOf(shape, of.sizes());
        layout().ifPresentOrElse(
                        layout -> NestPicture.coloured(
                                all,
                                layout.ownerOf(shape.element()),
                                of.sizes()
                                        .valuesOf(layout.offset().stream()
                                                .flatMap(offset -> offset.variables().stream())
                                                .toList()),
                                layout.template().at(of.sizes(), of.plan().machine()),
                                visitor),
                        () -> NestPicture.uncoloured(all, visitor));
    }

    /** The halo: each element that a rank receives for the nest, with that rank, once for each such rank. */
    public List<Point> copies() {
        return NestPicture.listed(this::visitCopies);
    }

    /** How many points {@link #visitCopies} has to look at. */
    public long neededCount() {
        return flows().stream()
                .flatMapToLong(flow -> readers()
                        .mapToLong(reader -> flow.neededBy(reader).count().longValue()))
                .sum();
    }

    public void visitCopies(ObjIntConsumer<long[]> visitor) {
        for (Flow flow : flows()) {
            readers()
                    .forEach(reader -> NestPicture.coloured(
                            flow.neededBy(reader),
                            flow.transfer().layout().ownerOf(shape.element()),
                            flow.values(),
                            flow.owners(),
                            (element, owner) -> {
                                if (owner != reader) {
                                    visitor.accept(element, reader);
                                }
                            }));
        }
    }

    private IntStream readers() {
        return IntStream.range(0, of.plan().machine().ranks());
    }

    private List<Flow> flows() {
        return of.plan().exchangesOf(of.nest()).stream()
                .map(Exchange::transfer)
                .filter(transfer -> transfer.array().equals(array))
                .map(transfer -> Flow.at(transfer, of.sizes(), of.plan().machine()))
                .toList();
    }
}
