package ropewalk.workbench.assist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Language;

/** How many blocks are open at each line of an imperative file, from its words alone. */
final class Nesting {
    /** The depth of a line whose place is fixed: a directive, or a label or a continuation in fixed form. */
    static final int FIXED = -1;

    private static final Pattern WORD = Pattern.compile("\\w+|\\S");
    private static final Pattern LABEL = Pattern.compile("\\s*(\\d*)\\s*(?:\\w+\\s*:(?!:)\\s*)?(.*)");
    private static final Pattern OPENER = Pattern.compile(
            "do(?:\\s*(\\d+).*|\\s+[a-z].*)?|if\\s*\\(.*\\)\\s*then|select\\s*case.*|interface(\\s+\\w+)?"
                    + "|(?!module\\s+procedure)(program|module)\\s+\\w+|(?!end)[\\w\\s*()=]*?\\b(subroutine|function)\\s+\\w+.*");
    private static final Pattern CLOSER =
            Pattern.compile("end\\s*(do|if|select|interface|program|module|subroutine|function)?(\\s+\\w+)?");
    private static final Pattern DIVIDER = Pattern.compile("else|else\\s*if\\s*\\(.*|case\\s*(\\(.*|default)|contains");

    private enum Frame {
        IF,
        HEADER,
        BRACES_OF_IF,
        BRACES
    }

    private Nesting() {}

    /** One number for each line. */
    static int[] of(BareCode code) {
        List<String> lines = List.of(code.text().split("\n", -1));
        Language language = code.source().language();
        return language.isFortran() ? ofFortran(lines, language == Language.FIXED_FORTRAN) : ofBraces(lines);
    }

    private static int[] ofBraces(List<String> lines) {
        int[] depths = new int[lines.size()];
        Deque<Frame> open = new ArrayDeque<>();
        // The headers that the last statement ended, the outermost first. An else takes some of them up again.
        Deque<Frame> ended = new ArrayDeque<>();
        int parentheses = 0;
        String last = "";
        for (int line = 0; line < depths.length; line++) {
            List<String> words = WORD.matcher(lines.get(line))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            depths[line] = words.indexOf("#") == 0 ? FIXED : open.size() + (parentheses > 0 ? 2 : 0);
            for (int place = 0; depths[line] != FIXED && place < words.size(); place++) {
                String word = words.get(place);
                parentheses = Math.max(0, parentheses + (word.equals("(") ? 1 : word.equals(")") ? -1 : 0));
                int depth = parentheses > 0 ? FIXED : take(word, last, open, ended);
                if (place == 0 && depth != FIXED) {
                    depths[line] = depth;
                }
                last = word;
            }
        }
        return depths;
    }

    /** Gives the word's depth if it opens or closes anything. */
    private static int take(String word, String last, Deque<Frame> open, Deque<Frame> ended) {
        switch (word) {
            case "if", "for", "while", "do", "switch" -> {
                if (word.equals("if") && last.equals("else")) {
                    open.poll();
                }
                open.push(word.equals("if") ? Frame.IF : Frame.HEADER);
            }
            case "else" -> {
                while (ended.stream().skip(1).anyMatch(Frame.IF::equals)) {
                    open.push(ended.pop());
                }
                open.push(Frame.HEADER);
            }
            case "{" -> open.push(isHeader(open.peek()) && open.pop() == Frame.IF ? Frame.BRACES_OF_IF : Frame.BRACES);
            case "}", ";" -> {
                ended.clear();
                if (word.equals("}") && open.poll() == Frame.BRACES_OF_IF) {
                    ended.push(Frame.IF);
                }
                int depth = open.size();
                while (isHeader(open.peek())) {
                    ended.push(open.pop());
                }
                return depth;
            }
            default -> {
                return FIXED;
            }
        }
        return open.size() - 1;
    }

    private static boolean isHeader(@Nullable Frame frame) {
        return frame == Frame.IF || frame == Frame.HEADER;
    }

    private static int[] ofFortran(List<String> lines, boolean fixedForm) {
        int[] depths = new int[lines.size()];
        // The label that ends each open block, or nothing.
        Deque<String> open = new ArrayDeque<>();
        boolean continued = false;
        for (int line = 0; line < depths.length; line++) {
            String text = lines.get(line).toLowerCase(Locale.ROOT).stripTrailing();
            Matcher parts = LABEL.matcher(text);
            String label = parts.matches() ? parts.group(1) : "";
            String statement = parts.matches() ? parts.group(2) : text;
            if (!label.isEmpty() && label.equals(open.peek())) {
                open.removeIf(label::equals);
            } else if (CLOSER.matcher(statement).matches()) {
                open.poll();
            }
            depths[line] = !label.isEmpty() || (fixedForm && text.matches(" {5}[^ 0].*"))
                    ? FIXED
                    : Math.max(
                            0,
                            open.size()
                                    + (continued
                                            ? 2
                                            : DIVIDER.matcher(statement).matches() ? -1 : 0));
            Matcher opener = OPENER.matcher(statement);
            if (opener.matches()) {
                open.push(Objects.requireNonNullElse(opener.group(1), ""));
            }
            continued = text.endsWith("&");
        }
        return depths;
    }
}
