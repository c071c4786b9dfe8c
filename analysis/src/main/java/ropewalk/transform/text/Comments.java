package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.c.CTokens;
import ropewalk.fortran.FortranTokens;
import ropewalk.looplanguage.LoopTokens;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Lexeme;
import ropewalk.source.Lexeme.Kind;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.transform.text.Writer.Line;

/**
 * Carries a file's comments over to rewritten statements. A comment that follows code belongs to that code's statement,
 * and one that starts its line to the next statement.
 */
final class Comments {
    private final Source source;
    private final List<Span> comments = new ArrayList<>();
    private final List<Span> code = new ArrayList<>();

    Comments(Source source) {
        this.source = source;
        List<Lexeme> lexemes = switch (source.language()) {
            case C -> CTokens.of(source.text());
            case LOOP -> LoopTokens.of(source.text());
            default -> FortranTokens.of(source.text(), source.language());
        };
        lexemes.forEach(lexeme ->
                (lexeme.kind() == Kind.COMMENT ? comments : code).add(new Span(source, lexeme.start(), lexeme.end())));
    }

    List<Span> within(Span span) {
        return comments.stream().filter(span::contains).toList();
    }

    /** Whether each brace and parenthesis in the code of a span has its partner there. */
    boolean bracketsMatch(Span span) {
        int open = 0;
        for (Span token : code) {
            if (span.contains(token) && open >= 0) {
                open += switch (token.text()) {
                    case "{", "(" -> 1;
                    case "}", ")" -> -1;
                    default -> 0;
                };
            }
        }
        return open == 0;
    }

    /** The span with the comments that follow it on its last line. */
    Span withTrailing(Span span) {
        int end = span.end();
        for (Span comment : comments) {
            if (comment.start() >= end
                    && source.text().substring(end, comment.start()).matches("[ \t]*")) {
                end = comment.end();
            }
        }
        return new Span(source, span.start(), end);
    }

    /** The span with the lines of comment that stand just above it. */
    Span withLeading(Span span) {
        int start = span.start();
        for (int k = comments.size() - 1; k >= 0; k--) {
            Span comment = comments.get(k);
            if (comment.end() <= start
                    && source.text().substring(comment.end(), start).matches("[ \t\r]*\n?[ \t]*")
                    && !trails(comment)) {
                start = comment.start();
            }
        }
        return new Span(source, start, span.end());
    }

    /** The new lines for some old steps, with the comments of the text that they replace. */
    List<Line> weave(Span replaced, List<Step> old, List<Line> lines) {
        Map<Integer, List<Line>> above = new HashMap<>();
        List<Line> noted = new ArrayList<>(lines);
        for (Span comment : within(replaced)) {
            String text = comment.text().stripTrailing();
            Optional<Integer> own = neighbourOf(comment).flatMap(token -> lineOf(token, old, lines));
            int place = own.orElseGet(() -> nextLine(comment, lines));
            List<Line> before = above.computeIfAbsent(place, unused -> new ArrayList<>());
            if (own.isPresent() && trails(comment)) {
                // A line has room for one comment, so an earlier one moves up.
                Line line = noted.get(place);
                if (!line.comment().isEmpty()) {
                    before.add(Line.remark(line.depth(), line.comment()));
                }
                noted.set(place, line.with(text));
            } else {
                Line next = place < lines.size() ? lines.get(place) : new Line(0, "");
                before.add(Line.remark(Math.max(0, next.depth()) + (next.closes() ? 1 : 0), text));
            }
        }
        List<Line> woven = new ArrayList<>();
        for (int place = 0; place < noted.size(); place++) {
            woven.addAll(above.getOrDefault(place, List.of()));
            woven.add(noted.get(place));
        }
        woven.addAll(above.getOrDefault(noted.size(), List.of()));
        return woven;
    }

    private Optional<Span> codeBefore(Span comment) {
        return code.stream().takeWhile(token -> token.start() < comment.start()).reduce((earlier, later) -> later);
    }

    private boolean trails(Span comment) {
        return codeBefore(comment)
                .filter(token -> source.lineAt(token.end() - 1) == comment.line())
                .isPresent();
    }

    private Optional<Span> neighbourOf(Span comment) {
        return trails(comment)
                ? codeBefore(comment)
                : code.stream().filter(token -> token.start() >= comment.end()).findFirst();
    }

    /** Where the innermost old step that holds a token now begins, or ends if the token came after all that it holds. */
    private static Optional<Integer> lineOf(Span token, List<Step> old, List<Line> lines) {
        return Steps.all(old)
                .filter(step -> step.span().contains(token))
                .min(Comparator.comparingInt(
                        step -> step.span().end() - step.span().start()))
                .flatMap(owner -> {
                    List<Span> inside = Steps.blocks(owner).stream()
                            .flatMap(List::stream)
                            .map(Step::span)
                            .filter(span -> !span.equals(Span.NONE))
                            .toList();
                    boolean inHeading = inside.stream().allMatch(span -> token.start() < span.start());
                    boolean atEnd = !inHeading && inside.stream().allMatch(span -> span.end() <= token.start());
                    Optional<Integer> found = Optional.empty();
                    for (int place = 0; place < lines.size() && (atEnd || (inHeading && found.isEmpty())); place++) {
                        Line line = lines.get(place);
                        if (line.origin().equals(owner.span()) && line.closes() == atEnd) {
                            found = Optional.of(place);
                        }
                    }
                    return found;
                });
    }

    /** For a comment whose statement is gone: the line of the next statement that is left. */
    private static int nextLine(Span comment, List<Line> lines) {
        int best = lines.size();
        for (int place = 0; place < lines.size(); place++) {
            int start = lines.get(place).origin().start();
            if (start >= comment.end()
                    && (best == lines.size() || start < lines.get(best).origin().start())) {
                best = place;
            }
        }
        return best;
    }
}
