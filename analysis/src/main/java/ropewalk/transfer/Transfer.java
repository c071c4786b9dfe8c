package ropewalk.transfer;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.LoopResult.Reduction;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Share;
import ropewalk.mapping.Template;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Span;

/**
 * Each rank gets the elements of an array that it needs and does not own, in one message from each of their owners.
 * Halos, broadcasts, transposes and replication differ only in the set.
 *
 * @param readers how the needs are shared out, or null when every rank needs the same
 * @param reduction when not null, the elements go the other way: the readers have partial totals, which the owners combine
 * @param purpose a sentence for the reader of the plan and of the code
 * @param reads the references that reach other ranks' elements; none when the plan moves the array for another reason
 */
public record Transfer(
        Variable array,
        Layout layout,
        @Nullable Readers readers,
        Needs needs,
        @Nullable Reduction reduction,
        String purpose,
        List<Span> reads) {
    Transfer(Variable array, Layout layout, @Nullable Readers readers, Needs needs, String purpose) {
        this(array, layout, readers, needs, null, purpose, List.of());
    }

    /**  A template, and the virtual processors on it that read anything. */
    public record Readers(Template template, List<Reach> reach) {}

    /** The elements, within the array or not, that the rank with this share owns. */
    public IntegerSet ownedBy(Share owner) {
        return layout.ownedBy(owner, needs.shape());
    }

    /** This transfer as a run makes it, which takes the array's bounds from the array and not from the sizes. */
    public Transfer actual() {
        return withNeeds(new Needs(needs.shape().actual(), needs.parts()));
    }

    public Transfer withNeeds(Needs other) {
        return new Transfer(array, layout, readers, other, reduction, purpose, reads);
    }

    /** The sizes that the sets depend on, in the order in which a run reports them. */
    public List<String> symbols() {
        Stream<String> inOffset = layout.offset().stream().flatMap(offset -> offset.variables().stream());
        return Stream.concat(needs.symbols().stream(), inOffset).distinct().toList();
    }

    /** Every size that the running program must know to make the transfer. */
    public Stream<Affine> inputs() {
        Stream<Affine> ends = readers == null
                ? Stream.empty()
                : Stream.concat(
                        readers.template().ends(),
                        readers.template().over(readers.reach()).ends());
        return Stream.concat(symbols().stream().map(Affine::variable), ends);
    }

    public int elementBytes() {
        return Payload.bytesOf(Shape.scalarOf(array.type()));
    }
}
