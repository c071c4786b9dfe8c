package ropewalk.aligned;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.parsing.ParseTrees;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;
import ropewalk.sisal.syntax.SisalParser.NameOrCallContext;

/** Questions about a piece of the parse tree. */
final class Syntax {
    private Syntax() {}

    /** The user's text on one line, without comments. */
    static String text(ParseTree root) {
        StringBuilder text = new StringBuilder();
        int end = Integer.MAX_VALUE;
        for (TerminalNode leaf : ParseTrees.all(root, TerminalNode.class)) {
            Token token = leaf.getSymbol();
            text.append(token.getStartIndex() > end ? " " : "").append(token.getText());
            end = token.getStopIndex() + 1;
        }
        return text.toString();
    }

    /** The same for all spellings of a name. */
    static String key(ParseTree name) {
        return name.getText().toLowerCase(Locale.ROOT);
    }

    /** The names of values that are mentioned, those that the piece defines for itself too. */
    static Set<String> uses(ParseTree root) {
        return ParseTrees.all(root, NameOrCallContext.class).stream()
                .filter(name -> name.call == null)
                .map(Syntax::key)
                .collect(Collectors.toSet());
    }

    static List<String> defined(DefinitionContext definition) {
        List<TerminalNode> names = new ArrayList<>(definition.names().NAME());
        definition.declaration().forEach(group -> names.addAll(group.names().NAME()));
        return names.stream().map(Syntax::key).toList();
    }

    static List<String> defined(GeneratorContext generator) {
        List<TerminalNode> names = new ArrayList<>(List.of(generator.NAME()));
        if (generator.names() != null) {
            names.addAll(generator.names().NAME());
        }
        return names.stream().map(Syntax::key).toList();
    }
}
