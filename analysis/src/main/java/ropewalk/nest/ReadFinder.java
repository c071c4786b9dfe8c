package ropewalk.nest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.source.Span;

/** Collects the references in the expressions of one statement. */
final class ReadFinder {
    private static final Pattern SUBSCRIPTED_NAME = Pattern.compile("((?i:old )?\\w+) ?\\[.*]");

    private final Facts facts;
    private final Tracer tracer;
    private final List<Reference> references = new ArrayList<>();

    ReadFinder(Facts facts, Tracer tracer) {
        this.facts = facts;
        this.tracer = tracer;
    }

    List<Reference> references() {
        return List.copyOf(references);
    }

    /** Records what evaluating an expression reads. A row that is used as a value is read whole. */
    void read(Expr expression, Region region, int level) {
        Optional<Tracer.Path> path = tracer.path(expression)
                .filter(found -> Shape.rankOf(found.array().type()) > 0);
        if (path.isPresent()) {
            // A scalar was read where it was given its name.
            if (expression instanceof Expr.Apply || Shape.rankOf(expression.type()) > 0) {
                readSubscripts(expression, region, level);
                record(path.get(), tracer.resolved(expression), region, level);
            }
        } else if (expression instanceof Expr.Apply apply) {
            if (Exprs.is(apply, Primitive.CHOOSE)) {
                read(apply.operand(0), region, level);
                read(apply.operand(1), tracer.assume(region, apply.operand(0), true), level);
                read(apply.operand(2), tracer.assume(region, apply.operand(0), false), level);
            } else if (asksForBounds(apply)) {
                name(apply.operand(0), region, level);
            } else {
                apply.operands().forEach(operand -> read(operand, region, level));
            }
        }
    }

    /** Records what giving an expression a name reads. Naming a row reads none of its elements. */
    void name(Expr expression, Region region, int level) {
        if (Shape.rankOf(expression.type()) > 0 && tracer.path(expression).isPresent()) {
            readSubscripts(expression, region, level);
        } else {
            read(expression, region, level);
        }
    }

    private static boolean asksForBounds(Expr.Apply apply) {
        return apply.operation() == Primitive.LOWER_BOUND
                || apply.operation() == Primitive.UPPER_BOUND
                || apply.operation() == Primitive.SIZE;
    }

    private void readSubscripts(Expr path, Region region, int level) {
        if (path instanceof Expr.Apply element) {
            readSubscripts(element.operand(0), region, level);
            read(element.operand(1), region, level);
        }
    }

    private void record(Tracer.Path path, Expr read, Region region, int level) {
        List<Subscript> subscripts = new ArrayList<>();
        for (Expr subscript : path.subscripts()) {
            List<Piece> pieces = tracer.pieces(subscript, region);
            subscripts.add(
                    pieces.isEmpty()
                            ? new Subscript.Unknown(
                                    "the subscript " + Spelling.of(subscript) + " is not affine in the loop indices")
                            : new Subscript.Traced(pieces));
        }
        Span span = read instanceof Expr.Apply apply ? apply.span() : Span.NONE;
        String text = Spelling.quote(span);
        Matcher written = SUBSCRIPTED_NAME.matcher(text);
        String arrayName = path.array().name();
        if (!written.matches()) {
            text = path.subscripts().isEmpty()
                    ? arrayName
                    : path.subscripts().stream()
                            .map(Spelling::of)
                            .collect(Collectors.joining(",", arrayName + "[", "]"));
        } else if (isSubscriptedInPlace(read)) {
            arrayName = written.group(1);
        }
        Shape shape = facts.shapeOf(path.array());
        while (subscripts.size() < shape.rank()) {
            subscripts.add(new Subscript.Unknown(text + " is used as a whole"));
        }
        references.add(
                new Reference(text, arrayName, span, path.array(), shape, subscripts, level, region.alternatives()));
    }

    /** Whether all the subscripts stand in one piece of source, which then starts with the name of the array. */
    private boolean isSubscriptedInPlace(Expr read) {
        String text = read instanceof Expr.Apply apply ? apply.span().text() : "";
        long written = 0;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
            written += depth == 1 && (c == '[' || c == ',') ? 1 : 0;
        }
        return written == tracer.path(read).orElseThrow().subscripts().size();
    }
}
