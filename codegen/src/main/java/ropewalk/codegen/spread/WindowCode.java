package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.sets.IntegerSet;
import ropewalk.spread.Distribution;
import ropewalk.spread.Windows;
import ropewalk.types.Type;

/** Code with which a rank other than 0 makes room for the slices that it touches of each array. */
final class WindowCode {
    private final Distribution distribution;
    private final Frame frame;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Statement.Let> ends = new ArrayList<>();
    private final Forms forms;

    WindowCode(Distribution distribution, Frame frame) {
        this.distribution = distribution;
        this.frame = frame;
        Map<String, Expr> named = new HashMap<>();
        Blocks blocks = new Blocks(distribution);
        for (int template = 0; template < distribution.templates().size(); template++) {
            for (int axis = 0;
                    axis < distribution.templates().get(template).axes().size();
                    axis++) {
                named.put(Windows.first(template, axis), end("first", blocks.numberOf(template, axis)));
                named.put(Windows.last(template, axis), end("last", blocks.numberOf(template, axis)));
            }
        }
        this.forms = frame.forms().with(named);
    }

    private Variable end(String which, Expr axis) {
        Variable end = new Variable(which, Type.Scalar.LONG);
        ends.add(new Statement.Let(end, Calls.of(which, Type.Scalar.LONG, axis, Calls.RANK, Calls.ZERO)));
        return end;
    }

    /** Those of the windows so far, after the ends of the blocks that they go by. */
    List<Statement> statements() {
        Set<Variable> used = Trees.free(statements);
        frame.declarations().values().stream()
                .flatMap(declaration -> declaration.dimensions().stream())
                .flatMap(dimension -> Stream.concat(Stream.of(dimension.low()), Stream.ofNullable(dimension.extent())))
                .forEach(bound -> used.addAll(Trees.free(bound)));
        List<Statement> all = new ArrayList<>();
        ends.stream().filter(end -> used.contains(end.target())).forEach(all::add);
        if (!all.isEmpty()) {
            all.addAll(0, new Blocks(distribution).deal(frame.forms()));
        }
        all.addAll(statements);
        return all;
    }

    /** Declares a window, and gives the cell at which the whole array would start. */
    Expr open(Variable array) {
        Declaration shape = frame.shapeOf(array);
        int slowest = Frame.slowestOf(shape);
        List<Declaration.Dimension> dimensions = new ArrayList<>(shape.dimensions());
        Optional<IntegerSet> own = Windows.along(slowest, array, distribution);
        dimensions.set(
                slowest,
                own.isPresent()
                        ? around(own.get(), array.name())
                        : frame.touched(distribution.scop().memoryOf(array), slowest));
        Variable window = new Variable(array.name(), array.type());
        frame.declare(shape, window, dimensions, Declaration.Scope.LOCAL);
        statements.add(new Statement.Declare(window));
        Stream<Expr> lows = shape.dimensions().stream().map(Declaration.Dimension::low);
        return Expr.Apply.of(
                Primitive.CELL,
                shape.storage().type(),
                Stream.concat(Stream.of(window), lows).toArray(Expr[]::new));
    }

    private Declaration.Dimension around(IntegerSet slices, String name) {
        Scans.Ends window = Scans.ends(slices, forms, name, statements);
        return new Declaration.Dimension(window.low(), Exprs.add(Exprs.subtract(window.high(), window.low()), 1));
    }
}
