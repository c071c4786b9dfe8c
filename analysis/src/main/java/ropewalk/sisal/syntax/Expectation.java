package ropewalk.sisal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;

/** The tokens that the grammar allows at some point of a text, read off the parser's own automaton. */
final class Expectation {
    /** A state of the automaton, and where each rule that is open there will return to. */
    private record Place(ATNState state, @Nullable Place caller) {}

    private static final int LAST_TOKEN = SisalParser._ATN.maxTokenType;

    /** The places whose one transition takes a token. */
    private final Set<Place> ready = new LinkedHashSet<>();

    private Expectation(List<Place> places) {
        Set<Place> seen = new HashSet<>();
        Deque<Place> pending = new ArrayDeque<>(places);
        while (!pending.isEmpty()) {
            Place place = pending.pop();
            if (seen.add(place)) {
                follow(place, pending);
            }
        }
    }

    static Expectation atStart() {
        return new Expectation(List.of(new Place(SisalParser._ATN.ruleToStartState[SisalParser.RULE_unit], null)));
    }

    /**
     * What may follow a token that the parser has taken.
     *
     * @param states the state that took it, then the state that invoked each enclosing rule, innermost first
     */
    static Expectation afterTaking(List<Integer> states) {
        Place place = null;
        for (int i = states.size() - 1; i >= 0; i--) {
            Transition taken = SisalParser._ATN.states.get(states.get(i)).transition(0);
            place = new Place(taken instanceof RuleTransition call ? call.followState : taken.target, place);
        }
        return new Expectation(List.of(requireNonNull(place)));
    }

    boolean allows(int type) {
        return ready.stream().anyMatch(place -> takes(place, type));
    }

    List<Integer> types() {
        return IntStream.rangeClosed(Token.EOF, LAST_TOKEN)
                .filter(this::allows)
                .boxed()
                .toList();
    }

    /** Allows nothing, if this token is not allowed. */
    Expectation after(int type) {
        return new Expectation(ready.stream()
                .filter(place -> takes(place, type))
                .map(place -> new Place(place.state().transition(0).target, place.caller()))
                .toList());
    }

    private static boolean takes(Place place, int type) {
        return place.state().transition(0).matches(type, 1, LAST_TOKEN);
    }

    private void follow(Place place, Deque<Place> pending) {
        if (place.state() instanceof RuleStopState) {
            Optional.ofNullable(place.caller()).ifPresent(pending::push);
            return;
        }
        for (Transition transition : place.state().getTransitions()) {
            if (transition instanceof RuleTransition call) {
                pending.push(new Place(call.target, new Place(call.followState, place.caller())));
            } else if (transition.isEpsilon()) {
                pending.push(new Place(transition.target, place.caller()));
            } else {
                ready.add(place);
            }
        }
    }
}
