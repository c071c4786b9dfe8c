package ropewalk.aligned;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import ropewalk.parsing.ParseTrees;
import ropewalk.sisal.syntax.SisalParser;
import ropewalk.sisal.syntax.SisalParser.BranchContext;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.DefinitionsContext;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.sisal.syntax.SisalParser.ForallContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;
import ropewalk.sisal.syntax.SisalParser.IfContext;
import ropewalk.sisal.syntax.SisalParser.LetContext;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;
import ropewalk.sisal.syntax.SisalParser.TagcaseContext;

/**
 * Finds the reads of a nest, each with the path to it. A mask is no part of a path, as it drops a value only after that
 * is computed, and nor are {@code &} and {@code |}, which evaluate both sides.
 */
final class Reads {
    private record Place(List<Step> path, Meanings meanings) {
        Place then(Step step) {
            return new Place(Stream.concat(path.stream(), Stream.of(step)).toList(), meanings);
        }

        Place inner() {
            return new Place(path, new Meanings(meanings));
        }
    }

    private final List<Read> reads = new ArrayList<>();

    private Reads() {}

    static List<Read> of(ForContext nest) {
        Reads finder = new Reads();
        finder.visit(nest, new Place(List.of(), new Meanings()));
        return List.copyOf(finder.reads);
    }

    private void visit(ParseTree node, Place place) {
        if (node instanceof ForContext loop && loop.forall() != null) {
            forall(loop, place);
        } else if (node instanceof ForContext loop) {
            children(loop, behind("a 'for initial' loop", loop, place));
        } else if (node instanceof LetContext let) {
            visit(let.expressions(), definitions(let.definitions(), place));
        } else if (node instanceof IfContext choice) {
            choice(choice, place);
        } else if (node instanceof TagcaseContext choice) {
            children(choice, behind("a 'tagcase'", choice, place));
        } else {
            if (node instanceof SubscriptContext element && element.values == null) {
                reads.add(new Read(element, place.meanings().formOf(element), place.path()));
            }
            children(node, place);
        }
    }

    private void children(ParseTree node, Place place) {
        for (int i = 0; i < node.getChildCount(); i++) {
            visit(node.getChild(i), place);
        }
    }

    /** Nothing is known of the names in such a construct, so no read in it is taken for one outside. */
    private static Place behind(String construct, ParseTree node, Place outside) {
        Place place = outside.inner();
        ParseTrees.all(node, TerminalNode.class).stream()
                .filter(token -> token.getSymbol().getType() == SisalParser.NAME)
                .forEach(name -> place.meanings().hide(Syntax.key(name)));
        return place.then(new Step.Barrier(construct));
    }

    private void choice(IfContext choice, Place outside) {
        Place place = outside;
        for (BranchContext branch : choice.branch()) {
            visit(branch.expression(), place);
            visit(branch.expressions(), place.then(new Step.Guard(branch.expression(), true)));
            place = place.then(new Step.Guard(branch.expression(), false));
        }
        visit(choice.expressions(), place);
    }

    private void forall(ForContext loop, Place outside) {
        ForallContext header = loop.forall();
        List<List<GeneratorContext>> levels = header.DOT(0) != null
                ? List.of(header.generator())
                : header.generator().stream().map(List::of).toList();
        Place place = outside;
        for (List<GeneratorContext> generators : levels) {
            for (GeneratorContext generator : generators) {
                visit(generator.expressions(), place);
            }
            place = place.inner();
            GeneratorContext leader = generators.get(0);
            List<Integer> starts = new ArrayList<>();
            starts.add((leader.equals(header.generator(0)) ? loop : leader)
                    .getStart()
                    .getStartIndex());
            if (leader.names() != null) {
                leader.names().NAME().stream()
                        .skip(1)
                        .forEach(name -> starts.add(name.getSymbol().getStartIndex()));
            }
            String number = place.meanings()
                    .generate(generators, Read.levelsOf(place.path()).size());
            place = place.then(new Step.Level(generators, number, starts));
        }
        Place body = definitions(header.definitions(), place);
        loop.result().forEach(result -> visit(result, body));
    }

    private Place definitions(@Nullable DefinitionsContext list, Place outside) {
        if (list == null) {
            return outside;
        }
        List<DefinitionContext> all = list.definition().stream()
                .filter(definition -> definition.expressions() != null)
                .toList();
        Place place = outside.inner();
        for (int i = 0; i < all.size(); i++) {
            visit(all.get(i).expressions(), place.then(new Step.Definitions(all.subList(0, i), list.definition())));
            place.meanings().define(all.get(i));
        }
        return place.then(new Step.Definitions(all, list.definition()));
    }
}
