package ropewalk.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import ropewalk.c.preprocess.Directive;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.preprocess.Preprocessed.Author;
import ropewalk.c.preprocess.Preprocessed.Change;
import ropewalk.c.syntax.CParser.DeclarationContext;
import ropewalk.c.syntax.CParser.DeclaratorContext;
import ropewalk.c.syntax.CParser.EnumeratorContext;
import ropewalk.c.syntax.CParser.ExternalContext;
import ropewalk.c.syntax.CParser.FileContext;
import ropewalk.c.syntax.CParser.InitDeclaratorContext;
import ropewalk.c.syntax.CParser.ParameterContext;
import ropewalk.c.syntax.Grammar;
import ropewalk.c.syntax.Lexing;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Translator;
import ropewalk.parsing.ParseTrees;
import ropewalk.source.Span;

/**
 * Finds the macros behind a region: those in its own text, in the declarations and functions that it names, in those
 * that they name in turn, and in the conditionals that chose any of these.
 */
final class Assumptions {
    private final Preprocessed text;
    private final Translator.Translation translation;
    private final int position;
    private final Map<String, List<ParserRuleContext>> declarations = new HashMap<>();
    private final Deque<Span> pending = new ArrayDeque<>();
    private final Set<Span> seen = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> tested = new HashSet<>();

    Assumptions(Preprocessed text, FileContext file, Translator.Translation translation, Span region) {
        this.text = text;
        this.translation = translation;
        position = text.wordsIn(region).stream()
                .mapToInt(Word::getTokenIndex)
                .min()
                .orElse(text.words().size());
        for (ExternalContext external : file.external()) {
            if (external.block() == null) {
                index(external);
            } else if (Word.outerSpan(external).contains(region)) {
                ParseTrees.all(external, ParameterContext.class).forEach(this::index);
                ParseTrees.all(external, DeclarationContext.class).forEach(this::index);
            } else {
                Grammar.declaredName(external.initDeclarator(0).declarator()).ifPresent(name -> index(name, external));
            }
        }
        for (Span span = region; span != null; span = pending.poll()) {
            if (seen.add(span)) {
                follow(span);
            }
        }
    }

    List<Assumption> list() {
        Set<Assumption> found = new HashSet<>();
        for (String name : used) {
            Change change = latest(name);
            Long folded = translation.folded().get(name);
            if (folded != null) {
                found.add(new Assumption.Value(name, folded));
            } else if (change != null
                    && change.author() != Author.SYSTEM
                    && !translation.named().contains(name)) {
                tested.addAll(change.tested());
                if (change.author() == Author.COMMAND_LINE || change.tested().contains(name)) {
                    spelling(name).ifPresent(found::add);
                }
            }
        }
        for (String name : tested) {
            Change change = latest(name);
            if (change == null || change.author() != Author.SYSTEM) {
                found.add(new Assumption.Defined(name, change != null && change.definition() != null));
                if (text.directives().stream().anyMatch(directive -> directive.evaluates(name))) {
                    spelling(name).ifPresent(found::add);
                }
            }
        }
        return found.stream()
                .sorted(Comparator.comparing(Assumption::name).thenComparing(Assumption::toString))
                .toList();
    }

    private void index(ParserRuleContext declaration) {
        ParseTrees.all(declaration, ParserRuleContext.class).forEach(part -> {
            if (part instanceof EnumeratorContext enumerator) {
                index(enumerator.NAME().getText(), declaration);
            } else if (part instanceof InitDeclaratorContext || part.equals(declaration)) {
                Grammar.declaredName(part.getRuleContext(DeclaratorContext.class, 0))
                        .ifPresent(name -> index(name, declaration));
            }
        });
    }

    private void index(String name, ParserRuleContext declaration) {
        declarations.computeIfAbsent(name, unused -> new ArrayList<>()).add(declaration);
    }

    private void follow(Span span) {
        for (Word word : text.wordsIn(span)) {
            tested.addAll(word.origin().tested());
            Objects.requireNonNullElse(declarations.remove(word.getText()), List.<ParserRuleContext>of())
                    .forEach(declaration -> pending.add(Word.outerSpan(declaration)));
        }
        text.directivesIn(span).forEach(directive -> tested.addAll(directive.tested()));
        text.expanded().forEach((call, macros) -> used.addAll(span.contains(call) ? macros : Set.of()));
    }

    private @Nullable Change latest(String name) {
        return text.history().getOrDefault(name, List.of()).stream()
                .filter(change -> change.position() <= position)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private Optional<Assumption> spelling(String name) {
        return objectLike(name).map(unused -> new Assumption.Spelling(name, expansion(name, new HashSet<>())));
    }

    private Optional<Directive> objectLike(String name) {
        return Optional.ofNullable(latest(name))
                .map(Change::definition)
                .filter(definition -> !definition.hasParameters());
    }

    private String expansion(String word, Set<String> open) {
        Directive definition = objectLike(word).orElse(null);
        if (definition == null || open.size() > Limits.OPEN_SOURCES || !open.add(word)) {
            return word;
        }
        StringBuilder spelt = new StringBuilder();
        int end = Integer.MAX_VALUE;
        for (Lexing.Piece piece : definition.replacement()) {
            spelt.append(piece.start() > end ? " " : "").append(expansion(piece.text(), open));
            end = piece.end();
        }
        open.remove(word);
        return spelt.toString();
    }
}
