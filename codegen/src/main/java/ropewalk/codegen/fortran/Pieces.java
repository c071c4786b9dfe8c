package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.codegen.fortran.Listing.Line;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.regions.Part;
import ropewalk.scop.SetExprs;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Writes a split loop once for each of its parts. Each copy keeps the user's lines, with new bounds and new labels. */
final class Pieces {
    private static final int MOST_COPIES = 8;

    private final Setting setting;
    private final Judged judged;
    private final List<Statement> statements;
    private final Style style;
    private final Set<String> labels;
    private final List<Line> lines = new ArrayList<>();
    private int copies;

    /** Takes the loop's statements, and the labels of the file, to which it adds. */
    Pieces(Setting setting, Judged judged, List<Statement> statements, Set<String> labels) {
        this.setting = setting;
        this.judged = judged;
        this.statements = statements;
        this.style = new Style(statements.get(0));
        this.labels = labels;
    }

    List<Line> write(List<Line> directive) throws Unwritable {
        if (statements.stream().anyMatch(statement -> !statement.construct().isEmpty())
                || Steps.all(judged.loop().source().body())
                        .anyMatch(step ->
                                step instanceof Step.Goto jump && !jump.label().startsWith("."))
                || hasFormatOrData()) {
            throw new Unwritable("its named constructs, jumps or formats cannot be written out twice");
        }
        Optional<Affine> pivot = Math.abs(judged.loop().stride()) == 1 ? Pivot.of(judged.parts()) : Optional.empty();
        if (pivot.isPresent()) {
            cutAt(value(pivot.get()), directive);
            return lines;
        }
        for (Part part : judged.parts()) {
            write(LoopGenerator.scan(part.iterations()), part.parallel() ? directive : List.of());
        }
        return lines;
    }

    private void cutAt(Expr pivot, List<Line> directive) throws Unwritable {
        Spelling spelling = setting.spelling();
        Step.Count loop = judged.loop().source();
        boolean up = judged.loop().stride() > 0;
        Expr low = up ? loop.first() : loop.last();
        Expr high = up ? loop.last() : loop.first();
        String below = spelling.of(low) + ", " + spelling.of(Exprs.minimum(high, Exprs.add(pivot, -1)));
        String above = spelling.of(Exprs.maximum(low, Exprs.add(pivot, 1))) + ", " + spelling.of(high);
        lines.addAll(directive);
        copy(up ? below : above);
        copy(spelling.of(Exprs.maximum(low, pivot)) + ", " + spelling.of(Exprs.minimum(high, pivot)));
        lines.addAll(directive);
        copy(up ? above : below);
    }

    private boolean hasFormatOrData() {
        return statements.stream().anyMatch(statement -> statement.keyword().isSpecification());
    }

    private void write(LoopTree tree, List<Line> directive) throws Unwritable {
        Spelling spelling = setting.spelling();
        if (tree instanceof LoopTree.Sequence sequence) {
            for (LoopTree part : sequence.parts()) {
                write(part, directive);
            }
        } else if (tree instanceof LoopTree.Guard guard) {
            Expr condition = Exprs.TRUE;
            for (Constraint constraint : guard.conditions()) {
                condition = Exprs.and(
                        condition,
                        SetExprs.holds(
                                IntegerSet.of(List.of(), List.of(), List.of(constraint)),
                                judged.scop().parameters()));
            }
            lines.addAll(style.statement("if (" + spelling.of(condition) + ") then"));
            write(guard.body(), directive);
            lines.addAll(style.statement("end if"));
        } else if (tree instanceof LoopTree.Visit visit) {
            String only = spelling.of(value(visit.point().get(0)));
            copy(only + ", " + only);
        } else if (tree instanceof LoopTree.Loop loop
                && loop.body() instanceof LoopTree.Visit visit
                && visit.point().equals(List.of(Affine.variable(loop.variable())))) {
            Expr first = loop.lower().stream()
                    .map(bound -> quotient(bound, true))
                    .reduce(Exprs::maximum)
                    .orElseThrow();
            Expr last = loop.upper().stream()
                    .map(bound -> quotient(bound, false))
                    .reduce(Exprs::minimum)
                    .orElseThrow();
            lines.addAll(Exprs.same(first, last) ? List.of() : directive);
            copy(spelling.of(first) + ", " + spelling.of(last) + (loop.step() == 1 ? "" : ", " + loop.step()));
        } else {
            throw Spelling.tooIntricate();
        }
    }

    private Expr value(Affine form) {
        return SetExprs.of(form, judged.scop().parameters());
    }

    private Expr quotient(Bound bound, boolean roundsUp) {
        long divisor = bound.denominator();
        Expr numerator = value(bound.numerator().plus(roundsUp ? divisor - 1 : 0));
        return divisor == 1
                ? numerator
                : Expr.Apply.of(
                        Primitive.FLOOR_DIVIDE, numerator.type(), numerator, Exprs.constant(numerator.type(), divisor));
    }

    private void copy(String range) throws Unwritable {
        if (++copies > MOST_COPIES) {
            throw Spelling.tooIntricate();
        }
        Statement opening = statements.get(0);
        Source source = setting.unit().source();
        Map<String, String> fresh = new HashMap<>();
        Map<Integer, Character> digits = new HashMap<>();
        for (Statement statement : statements.subList(1, statements.size())) {
            renumber(statement.label(), fresh, digits);
            if (statement.keyword() == Keyword.DO) {
                renumber(statement.rest().digits(), fresh, digits);
            }
        }
        Phrase terminal = opening.rest().digits();
        String label = terminal.isEmpty() ? "" : fresh.get(terminal.label()) + " ";
        lines.addAll(style.statement(
                "do " + label + setting.spelling().name(judged.loop().source().counter()) + " = " + range));
        int last = source.lineAt(judged.loop().source().span().end() - 1);
        for (int number = source.lineAt(opening.span().end() - 1) + 1; number <= last; number++) {
            Span line = source.line(number);
            StringBuilder text = new StringBuilder();
            IntStream.range(line.start(), line.end())
                    .forEach(at ->
                            text.append(digits.getOrDefault(at, source.text().charAt(at))));
            lines.add(new Line(text.toString(), line));
        }
    }

    /** The first copy keeps its labels. The others get labels that are as long, so that no column moves. */
    private void renumber(Phrase written, Map<String, String> fresh, Map<Integer, Character> digits) throws Unwritable {
        if (written.isEmpty()) {
            return;
        }
        String old = written.label();
        if (!fresh.containsKey(old)) {
            fresh.put(old, copies == 1 ? old : unused(old));
        }
        String label = fresh.getOrDefault(old, old);
        for (int k = 1; k <= label.length(); k++) {
            digits.put(written.offset(written.length() - k), label.charAt(label.length() - k));
        }
    }

    private String unused(String like) throws Unwritable {
        int least = (int) Math.pow(10, like.length() - 1);
        for (int step = 1; step < 9 * least; step++) {
            String label = Integer.toString(least + (Integer.parseInt(like) - least + step) % (9 * least));
            if (labels.add(label)) {
                return label;
            }
        }
        throw new Unwritable("no label as short as " + like + " is free for its copies");
    }
}
