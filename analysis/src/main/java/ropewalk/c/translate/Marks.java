package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import ropewalk.c.preprocess.Preprocessed.Mark;
import ropewalk.c.syntax.CParser.BlockContext;
import ropewalk.c.syntax.CParser.ItemContext;
import ropewalk.c.syntax.Word;
import ropewalk.procedure.Step;

/** Pairs the scop and endscop pragmas that stand between the items of a block. */
final class Marks {
    private final Context context;
    private final Map<Integer, List<Mark>> waiting;

    Marks(Context context) {
        this.context = context;
        waiting = context.text.marks().stream()
                .collect(Collectors.groupingBy(Mark::position, TreeMap::new, Collectors.toList()));
    }

    /** Translates the items of a block, gathering those between two marks into one step. */
    void group(BlockContext block, Consumer<ItemContext> translate) {
        List<ItemContext> items = block.item();
        List<Step> marked = new ArrayList<>();
        Mark open = null;
        for (int i = 0; i <= items.size(); i++) {
            Token next = i < items.size() ? items.get(i).getStart() : block.getStop();
            for (Mark mark : Objects.requireNonNullElse(waiting.remove(next.getTokenIndex()), List.<Mark>of())) {
                if (mark.opens() && open == null) {
                    open = mark;
                } else if (!mark.opens() && open != null) {
                    context.add(new Step.Marked(List.copyOf(marked), Word.join(open.span(), mark.span())));
                    marked.clear();
                    open = null;
                } else {
                    context.problems.error(
                            mark.span(),
                            mark.opens()
                                    ? "the #pragma scop before this one has no #pragma endscop"
                                    : "this #pragma endscop has no #pragma scop before it in the same block");
                }
            }
            if (i < items.size()) {
                ItemContext item = items.get(i);
                List<Step> steps = context.collect(() -> translate.accept(item));
                if (open == null) {
                    context.addAll(steps);
                } else {
                    marked.addAll(steps);
                }
            }
        }
        if (open != null) {
            context.problems.error(open.span(), "this #pragma scop has no #pragma endscop after it in the same block");
        }
    }

    void reportUnused() {
        waiting.values().stream()
                .flatMap(List::stream)
                .forEach(mark -> context.problems.warn(
                        mark.span(), "this pragma is ignored, as it does not stand between the statements of a block"));
    }
}
