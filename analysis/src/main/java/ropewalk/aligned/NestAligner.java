package ropewalk.aligned;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.nest.Nest;
import ropewalk.parsing.ParseTrees;
import ropewalk.sets.Affine;
import ropewalk.sisal.syntax.SisalParser;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;

/** Makes the copies of one nest, redirects its reads to them, and puts both in a {@code let}. */
final class NestAligner {
    /** Copies that agree in this hold the same elements at the same indices. */
    private record Contents(Affine form, List<String> levels) {}

    private record Copy(String name, String comment, Contents contents, Recipe recipe, RecipeWriter writer) {}

    private final ForContext loop;
    private final Computed computed;
    private final Draft draft;
    private final boolean capitals;
    private final List<Copy> copies = new ArrayList<>();
    private final Map<GeneratorContext, String> addedIndices = new HashMap<>();

    NestAligner(ForContext loop, Computed computed, Draft draft) {
        this.loop = loop;
        this.computed = computed;
        this.draft = draft;
        this.capitals = loop.getStart().getText().equals("FOR");
    }

    /** Why the read cannot be redirected safely, if it cannot. */
    Optional<String> obstacle(Read read, Nest nest) {
        for (Step step : read.path()) {
            if (step instanceof Step.Barrier barrier) {
                return Optional.of("it is inside " + barrier.construct() + " within the nest");
            }
        }
        List<Integer> spine = nest.loops().stream()
                .limit(nest.depth())
                .map(level -> level.span().start())
                .toList();
        if (!read.levels().stream()
                .flatMap(level -> level.starts().stream())
                .limit(nest.depth())
                .toList()
                .equals(spine)) {
            return Optional.of("not all the loops of its nest are written around it");
        }
        List<Step> slice = read.slice(nest.depth());
        if (Stream.<ParserRuleContext>concat(
                        Stream.of(read.syntax()), slice.stream().flatMap(step -> step.pieces().stream()))
                .anyMatch(piece -> !ParseTrees.all(piece, ForContext.class).isEmpty())) {
            return Optional.of("a copy would have to repeat a loop that it depends on");
        }
        return Read.levelsOf(slice).stream()
                .flatMap(level -> hiddenIndices(level, read))
                .findFirst()
                .map(name -> "another '" + name.getText() + "' hides the index at which a copy would be read");
    }

    private Stream<TerminalNode> hiddenIndices(Step.Level level, Read read) {
        Set<String> later = read.path().stream()
                .skip(read.path().indexOf(level) + 1L)
                .flatMap(step -> step.binds().stream())
                .collect(Collectors.toSet());
        return writtenIndices(level).stream().filter(name -> later.contains(Syntax.key(name)));
    }

    private List<TerminalNode> writtenIndices(Step.Level level) {
        return level.indices(computed.isRange(draft.span(level.leader())));
    }

    /** Redirects a read that has no obstacle. */
    void redirect(Read read, Verdict.Copy verdict) {
        List<Step> slice = read.slice(verdict.nest().depth());
        List<Step.Level> levels = Read.levelsOf(slice);
        List<String> indices =
                levels.stream().flatMap(level -> indices(level).stream()).toList();
        Contents contents = new Contents(
                read.form(), levels.stream().map(Step.Level::number).toList());
        Recipe recipe = Recipe.of(slice, read.syntax());
        String name = share(contents, recipe).orElseGet(() -> {
            List<String> inner = indices.subList(verdict.nest().depth(), indices.size());
            String comment = "% " + Syntax.text(read.syntax()) + ": " + verdict.transformation()
                    + (inner.isEmpty() ? "" : ", then by " + String.join(", ", inner));
            String fresh = draft.freshName(arrayName(read));
            copies.add(new Copy(fresh, comment, contents, recipe, new RecipeWriter(capitals, verdict.scalar())));
            return fresh;
        });
        String comma = Syntax.text(read.syntax()).contains(", ") ? ", " : ",";
        draft.replace(read.syntax(), name + "[" + String.join(comma, indices) + "]");
    }

    /** The name of an earlier copy that has been widened to serve the recipe too. */
    private Optional<String> share(Contents contents, Recipe recipe) {
        for (Copy copy : copies) {
            Optional<Recipe> both =
                    copy.contents().equals(contents) ? Recipe.union(copy.recipe(), recipe) : Optional.empty();
            if (both.isPresent()) {
                Collections.replaceAll(
                        copies, copy, new Copy(copy.name(), copy.comment(), contents, both.get(), copy.writer()));
                return Optional.of(copy.name());
            }
        }
        return Optional.empty();
    }

    private List<String> indices(Step.Level level) {
        List<TerminalNode> written = writtenIndices(level);
        if (!written.isEmpty()) {
            return written.stream().map(TerminalNode::getText).toList();
        }
        return List.of(addedIndices.computeIfAbsent(level.leader(), generator -> {
            String index = draft.freshName(word("i"));
            draft.append(generator, word(" at ") + index);
            return index;
        }));
    }

    /** The last name before the subscripts: the field in {@code grid.cells[j,i]}. */
    private static String arrayName(Read read) {
        return ParseTrees.all(read.syntax(), TerminalNode.class).stream()
                .takeWhile(token -> token.getSymbol().getType() != SisalParser.OPEN_SQUARE)
                .filter(token -> token.getSymbol().getType() == SisalParser.NAME)
                .map(TerminalNode::getText)
                .reduce((first, second) -> second)
                .orElse("copy");
    }

    /** Writes the {@code let}, if there is any copy. */
    void finish() {
        if (copies.isEmpty()) {
            return;
        }
        List<String> lines = new ArrayList<>(List.of(word("let")));
        for (Copy copy : copies) {
            if (lines.size() > 1) {
                lines.add(lines.remove(lines.size() - 1) + ";");
            }
            lines.add(RecipeWriter.INDENT + copy.comment());
            lines.addAll(RecipeWriter.hanging(
                    RecipeWriter.INDENT + copy.name() + " := ", copy.writer().lines(copy.recipe())));
        }
        lines.add(word("in"));
        draft.surround(loop, lines, word("end let"));
    }

    private String word(String words) {
        return RecipeWriter.word(words, capitals);
    }
}
