package ropewalk.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.procedure.Step;
import ropewalk.source.Language;
import ropewalk.source.Span;

/** Relates steps to their text, since a region of C replaces whole statements. */
final class SourceText {
    private static final Pattern OPEN_FOR = Pattern.compile("\\bfor\\s*\\(\\s*\\z");

    private SourceText() {}

    /** Groups the steps that come from one statement of C, as with {@code for (i = 0, s = 0; ...)} or a macro's call. */
    static List<List<Step>> statements(List<Step> block) {
        List<List<Step>> statements = new ArrayList<>();
        for (Step step : block) {
            List<Step> last = statements.isEmpty() ? List.of() : statements.get(statements.size() - 1);
            if (last.stream().anyMatch(earlier -> shareText(earlier.span(), step.span()))) {
                last.add(step);
            } else {
                statements.add(new ArrayList<>(List.of(step)));
            }
        }
        return statements;
    }

    static boolean beginWith(List<Step> inner, Step outer) {
        return inner.stream()
                .anyMatch(step -> step instanceof Step.Count
                        && step.span().start() == outer.span().start()
                        && shareText(step.span(), outer.span()));
    }

    private static boolean shareText(Span first, Span second) {
        return first.start() < second.end()
                && second.start() < first.end()
                && first.source().equals(second.source())
                && first.source().language() == Language.C;
    }

    /** With the keyword of a first {@code for} that is several steps, which belongs to none of them. */
    static Span wholeSpan(List<Step> steps) {
        Span span = spanOf(steps);
        Matcher keyword = OPEN_FOR.matcher(span.source().text()).region(0, span.start());
        return steps.size() > 1 && keyword.find() ? new Span(span.source(), keyword.start(), span.end()) : span;
    }

    static Span spanOf(List<Step> steps) {
        List<Span> spans = steps.stream()
                .map(Step::span)
                .filter(span -> !span.equals(Span.NONE))
                .toList();
        if (spans.isEmpty()) {
            return Span.NONE;
        }
        int end = spans.stream().mapToInt(Span::end).max().orElseThrow();
        return new Span(spans.get(0).source(), spans.get(0).start(), end);
    }
}
