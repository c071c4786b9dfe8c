package ropewalk.workbench;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;

/** Moves the keyboard's focus from one part of the window to the next, where Tab would only indent. */
record FocusRing(Supplier<List<Node>> present) {
    void step(int direction) {
        List<Node> parts = present.get();
        int from = IntStream.range(0, parts.size())
                .filter(i -> hasFocus(parts.get(i)))
                .findFirst()
                .orElse(0);
        IntStream.rangeClosed(1, parts.size())
                .mapToObj(i -> parts.get(Math.floorMod(from + direction * i, parts.size())))
                .flatMap(FocusRing::stops)
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    /** JavaFX's own {@code focusWithin} can be false for the ancestors of the node that has the focus. */
    static boolean hasFocus(Node part) {
        return Stream.iterate(part.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
                .anyMatch(part::equals);
    }

    private static Stream<Node> stops(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        if (node.isFocusTraversable()) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(FocusRing::stops)
                : Stream.empty();
    }
}
