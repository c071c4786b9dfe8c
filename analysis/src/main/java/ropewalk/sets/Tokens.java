package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of isl's notation, with a cursor. A name that isl could not read is written in double quotes. */
final class Tokens {
    enum Kind {
        NAME,
        NUMBER,
        SYMBOL,
        END
    }

    private record Token(Kind kind, String text, int offset) {}

    private static final String IDENTIFIER = "[A-Za-z_][A-Za-z0-9_]*'*";
    private static final Pattern PLAIN_NAME = Pattern.compile(IDENTIFIER);
    private static final Pattern TOKEN = Pattern.compile("(?<blank>[\\s\\uFEFF]+|#[^\\n]*)|(?<word>" + IDENTIFIER
            + ")|\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<number>[0-9]+)"
            + "|->|<=|>=|!=|==|&&|\\|\\||/\\\\|\\\\/|[-+*/%<>=!,:;()\\[\\]{}]");

    /** isl reserves these in any case, though not all of them have a meaning here. */
    private static final Set<String> KEYWORDS = Set.of(
            "and",
            "or",
            "not",
            "implies",
            "exists",
            "true",
            "false",
            "mod",
            "floor",
            "ceil",
            "floord",
            "ceild",
            "min",
            "max",
            "rat",
            "infty",
            "infinity",
            "nan");

    private static final Map<String, String> SYNONYMS =
            Map.of("&&", "and", "/\\", "and", "||", "or", "\\/", "or", "!", "not", "%", "mod", "==", "=");

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    Tokens(String text) {
        this.text = text;
        Matcher matcher = TOKEN.matcher(text);
        for (int offset = 0; offset < text.length(); offset = matcher.end()) {
            if (!matcher.region(offset, text.length()).lookingAt()) {
                String character = Character.toString(text.codePointAt(offset));
                throw new NotationError(
                        text,
                        offset,
                        character.equals("\"")
                                ? "this quote is never closed"
                                : "'" + character + "' has no meaning here");
            }
            if (matcher.group("blank") == null) {
                tokens.add(token(matcher));
            }
        }
        tokens.add(new Token(Kind.END, "", text.length()));
    }

    private static Token token(Matcher matcher) {
        String word = matcher.group();
        if (matcher.group("quoted") != null) {
            return new Token(Kind.NAME, matcher.group("quoted").replace("\"\"", "\""), matcher.start());
        }
        if (matcher.group("number") != null) {
            return new Token(Kind.NUMBER, word, matcher.start());
        }
        if (matcher.group("word") != null && !isKeyword(word)) {
            return new Token(Kind.NAME, word, matcher.start());
        }
        return new Token(Kind.SYMBOL, SYNONYMS.getOrDefault(word, word.toLowerCase(Locale.ROOT)), matcher.start());
    }

    /** A name as it must be written. */
    static String spell(String name) {
        return PLAIN_NAME.matcher(name).matches() && !isKeyword(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static boolean isKeyword(String word) {
        return KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
    }

    Kind kind(int ahead) {
        return peek(ahead).kind();
    }

    String text(int ahead) {
        return peek(ahead).text();
    }

    /** Whether the token so many places ahead is one of these symbols or keywords. */
    boolean isAt(int ahead, String... symbols) {
        return kind(ahead) == Kind.SYMBOL && List.of(symbols).contains(text(ahead));
    }

    int offset() {
        return peek(0).offset();
    }

    String take() {
        return tokens.get(next++).text();
    }

    boolean accept(String symbol) {
        boolean found = isAt(0, symbol);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    String name() {
        if (kind(0) != Kind.NAME) {
            throw expected("a name");
        }
        return take();
    }

    long number() {
        if (kind(0) != Kind.NUMBER) {
            throw expected("a number");
        }
        int start = offset();
        try {
            return Long.parseLong(take());
        } catch (NumberFormatException tooLarge) {
            throw error(start, "this number does not fit in 64 bits");
        }
    }

    NotationError expected(String wanted) {
        return error(
                offset(),
                "expected " + wanted + ", but " + (kind(0) == Kind.END ? "the text ends" : "found '" + text(0) + "'"));
    }

    NotationError error(int offset, String cause) {
        return new NotationError(text, offset, cause);
    }

    private Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }
}
