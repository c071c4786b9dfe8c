package ropewalk.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import ropewalk.c.preprocess.Directive;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.syntax.CParser.BlockContext;
import ropewalk.c.syntax.CParser.FileContext;
import ropewalk.c.syntax.CParser.ItemContext;
import ropewalk.c.syntax.CParser.StatementContext;
import ropewalk.c.syntax.Word;
import ropewalk.parsing.ParseTrees;
import ropewalk.source.Span;

/** Checks that a region of the text can be cut out without harm to the rest. */
final class Replacement {
    private static final Set<String> LASTING = Set.of("define", "undef", "include");
    private static final Set<String> PARALLEL = Set.of("omp", "acc");

    private final Preprocessed text;
    private final FileContext file;
    private final Span region;
    private final List<Word> words;

    Replacement(Preprocessed text, FileContext file, Span region) {
        this.text = text;
        this.file = file;
        this.region = region;
        words = text.wordsIn(region);
    }

    Optional<String> obstacle() {
        return directives().or(this::statements).or(this::pragmaBefore);
    }

    private Optional<String> directives() {
        int open = 0;
        for (Directive directive : text.directivesIn(region)) {
            if (LASTING.contains(directive.name())) {
                return Optional.of("it holds the #" + directive.name() + " on line "
                        + directive.span().line());
            } else if (directive.name().equals("pragma") && PARALLEL.contains(directive.subject())) {
                return Optional.of("it already has a #pragma " + directive.subject() + ", on line "
                        + directive.span().line());
            } else if (open == 0 && (directive.closes() || directive.continues())) {
                return Optional.of("it holds only part of an #if");
            }
            open += directive.opens() ? 1 : directive.closes() ? -1 : 0;
        }
        return open == 0 ? Optional.empty() : Optional.of("it holds only part of an #if");
    }

    private Optional<String> statements() {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        List<ParserRuleContext> all = new ArrayList<>(ParseTrees.all(file, StatementContext.class));
        all.addAll(ParseTrees.all(file, ItemContext.class));
        if (all.stream().anyMatch(this::splitsCallAtEdge)) {
            return Optional.of("it begins or ends in a macro that stands for more than one statement");
        }
        Word first = words.get(0);
        Word last = words.get(words.size() - 1);
        boolean whole = all.stream()
                .filter(phrase -> phrase.getStart().equals(first))
                .anyMatch(phrase -> phrase.getStop().equals(last)
                        || (phrase.getParent() instanceof BlockContext block
                                && block.item().stream()
                                        .anyMatch(item -> item.getStop().equals(last))));
        return whole ? Optional.empty() : Optional.of("it is not a run of whole statements in one block");
    }

    /** Whether a statement shares an end with the region, and there takes in only a part of a macro's expansion. */
    private boolean splitsCallAtEdge(ParserRuleContext statement) {
        Span span = Word.outerSpan(statement);
        return region.contains(span)
                && ((span.start() == region.start() && sharesCall(statement.getStart(), -1))
                        || (span.end() == region.end() && sharesCall(statement.getStop(), 1)));
    }

    private boolean sharesCall(Token token, int side) {
        return text.words()
                .get(token.getTokenIndex() + side)
                .origin()
                .outer()
                .equals(Word.originOf(token).outer());
    }

    /** A pragma would apply to whatever took the region's place. */
    private Optional<String> pragmaBefore() {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        Span previous =
                text.words().get(words.get(0).getTokenIndex() - 1).origin().outer();
        return text
                .directivesIn(Word.join(new Span(region.source(), region.start(), region.start()), previous))
                .stream()
                .filter(directive -> directive.name().equals("pragma") && !directive.isMark())
                .findFirst()
                .map(directive -> "the #pragma on line " + directive.span().line() + " applies to it");
    }
}
