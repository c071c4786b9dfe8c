package ropewalk.spread;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.decompose.Need;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Condition;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;
import ropewalk.transfer.Payload;
import ropewalk.types.Type;

/**
 * The elements of one array that a transfer takes from one kind of holder to another.
 *
 * @param reads the references that the values are for, as the user wrote them
 * @param flow relates the sender's and the receiver's virtual processors and the element, at each {@link Axes#TIME}
 * @param scanned the same for the blocks between {@link Axes#first} and {@link Axes#last} of {@link Axes#SENDER} and {@link
 *     Axes#RECEIVER}. Its last dimensions are the element's, in the order of memory; any others only help to find it.
 */
public record Part(
        Variable array, Holder senders, Holder receivers, List<String> reads, Condition flow, IntegerSet scanned) {

    /** The virtual processors along an axis that send anything, and perhaps some more. */
    public IntegerSet sending(int axis) {
        Condition sends = flow.exists(Lists.concat(element(), Axes.RECEIVER.names(receivers.dimensions())));
        return Axes.SENDER.along(axis, senders.dimensions(), sends);
    }

    /** Those that receive anything from the sender's block, and perhaps some more. */
    public IntegerSet receiving(int axis) {
        Condition receives = flow.and(Axes.SENDER.inBlock(senders.dimensions()))
                .exists(Lists.concat(element(), Axes.SENDER.names(senders.dimensions())));
        return Axes.RECEIVER.along(axis, receivers.dimensions(), receives);
    }

    /** What an element takes in a message. A scalar travels in a slot that holds any type. */
    static int bytesOf(Variable array) {
        return array.type() instanceof Type.Dense dense ? Payload.bytesOf(dense.element()) : Long.BYTES;
    }

    /** The names of the element's coordinates, in the order of memory. */
    public List<String> element() {
        List<String> possible = Axes.ELEMENT.names(scanned.dimensions().size());
        return scanned.dimensions().stream().filter(possible::contains).toList();
    }

    /** What kind of communication this is. */
    public Need need() {
        if (senders.dimensions() > 0
                && senders.equals(receivers)
                && flow.and(Link.apart(Link.NEAR, senders.dimensions())).isFalse()) {
            return Need.HALO;
        }
        return receivers.equals(Holder.Fixed.EVERYONE)
                        || IntStream.range(0, receivers.dimensions()).anyMatch(this::fansOut)
                ? Need.REPLICATE
                : Need.REALIGN;
    }

    private boolean fansOut(int axis) {
        List<String> receiver = Axes.RECEIVER.names(receivers.dimensions());
        Condition another = Condition.of(flow.over(receiver), Axes.READER.names(receiver.size()));
        Affine far = Axes.RECEIVER.at(axis).plus(Link.NEAR);
        return !flow.and(another)
                .and(List.of(Constraint.atLeast(Axes.READER.at(axis), far)))
                .isFalse();
    }
}
