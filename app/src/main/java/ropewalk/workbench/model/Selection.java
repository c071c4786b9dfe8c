package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.source.Span;
import ropewalk.viz.draw.Subject;

/** What the user is looking at. Every view reads and sets the same selection. */
public final class Selection {
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.SOURCE);
    private final ObjectProperty<Span> span = new SimpleObjectProperty<>(Span.NONE);
    private final StringProperty nest = new SimpleStringProperty("");
    private final ObjectProperty<OptionalInt> rank = new SimpleObjectProperty<>(OptionalInt.empty());
    private final List<Consumer<Span>> onReveal = new ArrayList<>();

    public ObjectProperty<Phase> phase() {
        return phase;
    }

    /** The underlined piece of source. */
    public ObjectProperty<Span> span() {
        return span;
    }

    /** The id of the nest that the user last chose. */
    public StringProperty nest() {
        return nest;
    }

    /** The rank that the pictures single out. */
    public ObjectProperty<OptionalInt> rank() {
        return rank;
    }

    /** Selects a piece of source and asks the editor to bring it into view. */
    public void reveal(Span shown) {
        span.set(shown);
        onReveal.forEach(action -> action.accept(shown));
    }

    /** Brings the start of a piece of source into view, without selecting it. */
    public void goTo(Span shown) {
        reveal(new Span(shown.source(), shown.start(), shown.start()));
    }

    public void onReveal(Consumer<Span> action) {
        onReveal.add(action);
    }

    /** Follows a click on part of a figure. */
    public void pick(Subject subject) {
        if (subject instanceof Subject.Code code) {
            reveal(code.span());
        } else if (subject instanceof Subject.Rank picked) {
            OptionalInt single = OptionalInt.of(picked.rank());
            rank.set(rank.get().equals(single) ? OptionalInt.empty() : single);
        }
    }

    void clear() {
        span.set(Span.NONE);
        nest.set("");
        rank.set(OptionalInt.empty());
    }
}
