package ropewalk.fortran.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.parsing.Parsing;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Parses phrases into terms. */
public final class Terms extends FortranBaseVisitor<Term> {
    /** A name in a phrase that need not parse, with the character after it, or a blank. */
    public record Mention(Term.Name name, char next) {}

    private final Phrase phrase;

    private Terms(Phrase phrase) {
        this.phrase = phrase;
    }

    public static Term expression(Phrase phrase) {
        Terms terms = new Terms(phrase);
        return terms.visit(terms.parse(FortranParser::single).expression());
    }

    /** Items between commas; there may be none. */
    public static List<Term> list(Phrase phrase) {
        Terms terms = new Terms(phrase);
        return terms.items(terms.parse(FortranParser::list).items());
    }

    public static List<Token> tokens(Phrase phrase) {
        return List.copyOf(lexer(phrase).getAllTokens());
    }

    /** All the names but those of components. */
    public static List<Mention> mentions(Phrase phrase) {
        List<Mention> mentions = new ArrayList<>();
        String padded = " " + phrase.text() + " ";
        for (Token token : tokens(phrase)) {
            if (token.getType() == FortranLexer.NAME && padded.charAt(token.getStartIndex()) != '%') {
                mentions.add(new Mention(new Terms(phrase).name(token), padded.charAt(token.getStopIndex() + 2)));
            }
        }
        return mentions;
    }

    private static FortranLexer lexer(Phrase phrase) {
        return new FortranLexer(Parsing.characters(phrase.text()));
    }

    private <T extends ParserRuleContext> T parse(Function<FortranParser, T> rule) {
        CommonTokenStream tokens = new CommonTokenStream(lexer(phrase));
        tokens.fill();
        for (Token token : tokens.getTokens()) {
            if (token.getType() == FortranLexer.NAME || token.getType() == FortranLexer.NUMBER) {
                phrase.requireUnbroken(token.getStartIndex(), token.getStopIndex() + 1);
            } else if (token.getType() == FortranLexer.STRAY && "'\"".contains(token.getText())) {
                throw new CompileError(span(token), "this string is never closed");
            }
        }
        FortranParser parser = new FortranParser(tokens);
        return Parsing.parse(parser, () -> rule.apply(parser), this::span, "the expression");
    }

    private Span span(Token token) {
        return phrase.span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    private Span span(ParserRuleContext rule) {
        return phrase.span(rule.getStart().getStartIndex(), rule.getStop().getStopIndex() + 1);
    }

    private Term.Name name(Token token) {
        return new Term.Name(token.getText(), span(token));
    }

    private List<Term> items(FortranParser.@Nullable ItemsContext rule) {
        List<Term> items = new ArrayList<>();
        if (rule != null) {
            for (FortranParser.ItemContext item : rule.item()) {
                items.add(visitItem(item));
            }
        }
        return items;
    }

    private @Nullable Term optional(@Nullable ParserRuleContext rule) {
        return rule == null ? null : visit(rule);
    }

    @Override
    public Term visitItem(FortranParser.ItemContext rule) {
        FortranParser.RangeContext range = rule.range();
        Term value = range == null
                ? visit(rule.star() != null ? rule.star() : rule.expression())
                : new Term.Range(
                        optional(rule.expression()),
                        optional(range.star() != null ? range.star() : range.last),
                        optional(range.stride),
                        span(rule));
        return rule.NAME() == null ? value : new Term.Named(name(rule.getStart()), value, span(rule));
    }

    @Override
    public Term visitStar(FortranParser.StarContext rule) {
        return new Term.Star(span(rule));
    }

    @Override
    public Term visitNumber(FortranParser.NumberContext rule) {
        return new Term.Numeral(rule.getText(), span(rule));
    }

    @Override
    public Term visitLogical(FortranParser.LogicalContext rule) {
        return new Term.Logical(rule.getText().startsWith(".true."), span(rule));
    }

    @Override
    public Term visitString(FortranParser.StringContext rule) {
        String quote = rule.getText().substring(0, 1);
        String inside = phrase.text()
                .substring(rule.getStart().getStartIndex() + 1, rule.getStop().getStopIndex());
        return new Term.Text(inside.replace(quote + quote, quote), span(rule));
    }

    @Override
    public Term visitBits(FortranParser.BitsContext rule) {
        return new Term.Other("a binary, octal or hexadecimal constant", span(rule));
    }

    @Override
    public Term visitDesignator(FortranParser.DesignatorContext rule) {
        List<FortranParser.SelectorContext> selectors = rule.selector();
        if (selectors.isEmpty()) {
            return name(rule.getStart());
        } else if (selectors.stream().anyMatch(selector -> selector.NAME() != null)) {
            return new Term.Other("a component of " + rule.getStart().getText(), span(rule));
        } else if (selectors.size() > 1) {
            return new Term.Other("a substring of " + rule.getStart().getText(), span(rule));
        }
        return new Term.Applied(name(rule.getStart()), items(selectors.get(0).items()), span(rule));
    }

    @Override
    public Term visitConstructor(FortranParser.ConstructorContext rule) {
        return new Term.Constructor(items(rule.items()), span(rule));
    }

    @Override
    public Term visitGroup(FortranParser.GroupContext rule) {
        return new Term.Group(items(rule.items()), span(rule));
    }

    @Override
    public Term visitUnary(FortranParser.UnaryContext rule) {
        return new Term.Unary(rule.operator.getText(), visit(rule.expression()), span(rule));
    }

    @Override
    public Term visitBinary(FortranParser.BinaryContext rule) {
        return new Term.Binary(
                rule.operator.getText(), visit(rule.expression(0)), visit(rule.expression(1)), span(rule));
    }
}
