package ropewalk.sisal.assist;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.Mender;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.translate.BuiltIn;
import ropewalk.sisal.translate.NameLog;
import ropewalk.source.Source;

/**
 * All that may be written where a word starts.
 *
 * @param start the offset of that word
 */
public record Completion(int start, List<Proposal> proposals) {
    /** A word, or {@code old} and a name, with its type or purpose. */
    public record Proposal(String text, String detail) {}

    /** Stands for the unfinished word while the file is checked. */
    private static final String STAND_IN = "the_word_being_typed";

    /** Checks the whole file, so it belongs on a background thread. */
    public static Completion at(String text, int caret) {
        int start = wordStart(text, caret);
        String before = text.substring(0, start);
        // A letter joins a comment or a string that is open here, and turns a number into something else.
        List<Token> tokens = Lexing.tokens(text.substring(0, caret) + "x");
        Token word = tokens.get(tokens.size() - 1);
        if (word.getType() != SisalLexer.NAME || word.getStartIndex() != start || followsNumber(tokens)) {
            return new Completion(start, List.of());
        }
        List<Integer> expected = Mender.expectedAfter(before);
        List<Proposal> proposals = new ArrayList<>();
        if (expected.contains(SisalLexer.NAME)) {
            boolean afterOld =
                    tokens.size() > 1 && tokens.get(tokens.size() - 2).getType() == SisalLexer.OLD;
            String probe = before + STAND_IN + text.substring(wordEnd(text, caret));
            proposals.addAll(names(SisalFile.askedAt(new Source("", probe), start), afterOld));
        }
        expected.stream()
                .filter(Lexing::isReservedWord)
                .map(Lexing::spelling)
                .sorted()
                .forEach(keyword -> proposals.add(new Proposal(keyword, "keyword")));
        // An inner name hides an outer one.
        Set<String> seen = new HashSet<>();
        return new Completion(
                start,
                proposals.stream()
                        .filter(proposal -> seen.add(lower(proposal.text())))
                        .toList());
    }

    public static int wordStart(String text, int caret) {
        int start = caret;
        while (start > 0 && isWordPart(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    public static int wordEnd(String text, int caret) {
        int end = caret;
        while (end < text.length() && isWordPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The proposal that is spelt as typed, then those that start so, then those with a later word that does. */
    public List<Proposal> matching(String typed) {
        String sought = lower(typed);
        return proposals.stream()
                .filter(proposal -> ("_" + lower(proposal.text()).replace(' ', '_')).contains("_" + sought))
                .sorted(Comparator.comparing(
                                (Proposal proposal) -> !lower(proposal.text()).equals(sought))
                        .thenComparing(proposal -> !lower(proposal.text()).startsWith(sought)))
                .toList();
    }

    private static boolean followsNumber(List<Token> tokens) {
        if (tokens.size() < 2) {
            return false;
        }
        Token previous = tokens.get(tokens.size() - 2);
        return Character.isDigit(previous.getText().charAt(0))
                && previous.getStopIndex() + 1 == tokens.get(tokens.size() - 1).getStartIndex();
    }

    private static List<Proposal> names(SisalFile file, boolean afterOld) {
        NameLog log = file.checked().names();
        List<Proposal> proposals = new ArrayList<>();
        for (NameLog.Offer offer : log.offers()) {
            if (offer.old() || !afterOld) {
                String name = offer.symbol().name();
                proposals.add(
                        new Proposal(offer.old() && !afterOld ? "old " + name : name, file.typeOf(offer.symbol())));
            }
        }
        if (log.isInExpression() && !afterOld) {
            for (BuiltIn function : BuiltIn.values()) {
                proposals.add(new Proposal(lower(function.name()), BuiltIns.purpose(function)));
            }
        }
        return proposals;
    }

    private static boolean isWordPart(char character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
