package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.codegen.sisal.printer.Expressions;
import ropewalk.codegen.sisal.printer.Names;
import ropewalk.codegen.sisal.printer.SisalFile;
import ropewalk.codegen.sisal.printer.Text;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Share;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The two functions of a crossing: one lists what an owner sends a reader, and both ends call it; the other moves that. */
final class TransferFunctions {
    private final Context context;
    private final Crossing crossing;
    private final String arrayName;
    private final Names names = new Names();
    private final Map<Variable, String> texts = new HashMap<>();
    private final Expressions expressions;
    private final Variable reader = Context.integer("reader");
    private final Variable owner = Context.integer("owner");

    /** The bounds of the array in each dimension, and the ends of the two blocks. */
    private final Map<String, Variable> locals = new LinkedHashMap<>();

    private final Set<Variable> printed = new HashSet<>();
    private final List<Variable> inputs;

    private TransferFunctions(Context context, Crossing crossing, String arrayName) {
        this.context = context;
        this.crossing = crossing;
        this.arrayName = arrayName;
        this.expressions = new Expressions(context.file(), this::textOf, Span.NONE);
        for (int d = 0; d < Shape.rankOf(crossing.array().type()); d++) {
            locals.put(Shape.actualBound(d, false), Context.integer("low" + (d + 1)));
            locals.put(Shape.actualBound(d, true), Context.integer("high" + (d + 1)));
        }
        Stream.of("first", "last", "from", "to").forEach(end -> locals.put(Share.bound(end, 0), Context.integer(end)));
        this.inputs = inputs();
        texts.put(crossing.array(), names.fresh(arrayName));
        Stream.of(inputs, List.of(reader, owner, context.rank(), context.size(), context.dep()), locals.values())
                .flatMap(Collection::stream)
                .forEach(variable -> texts.computeIfAbsent(variable, unused -> names.fresh(variable.name())));
    }

    /** Adds the functions, and gives statements after which the array has the elements that this rank was sent. */
    static List<Statement> call(Context context, Crossing crossing, String arrayName, int label) {
        return new TransferFunctions(context, crossing, arrayName).call(label);
    }

    private String textOf(Variable variable) {
        printed.add(variable);
        return Objects.requireNonNull(texts.get(variable), variable.name());
    }

    private Forms forms() {
        return context.forms().with(locals);
    }

    /** The array, then the other variables of the entry that decide what crosses. */
    private List<Variable> inputs() {
        List<Expr> read = new ArrayList<>(List.of(crossing.array()));
        crossing.elements().parameters().forEach(name -> read.add(forms().of(Affine.variable(name))));
        for (Crossing.Side side : List.of(crossing.readers(), crossing.owners())) {
            if (side instanceof Crossing.Blocks blocks) {
                read.addAll(blocks.cut());
                read.addAll(Context.ends(blocks.used(), forms()));
            }
        }
        return read.stream()
                .flatMap(value -> Trees.free(value).stream())
                .distinct()
                .filter(variable -> !locals.containsValue(variable))
                .toList();
    }

    private List<Statement> call(int label) {
        String mover = context.file().functionName(crossing.verb() + "_" + arrayName);
        String lister = context.file().functionName(mover + "_runs");
        context.file()
                .add(
                        crossing.purpose() + " This lists what an owner sends a reader.",
                        header(
                                lister,
                                List.of(reader, owner, context.size()),
                                context.helpers().runs()),
                        listing());
        String type = context.file().types().of(crossing.array().type(), Span.NONE);
        context.file()
                .add(
                        "Sends and receives them, in one message for each pair of ranks that has any.",
                        header(mover, List.of(context.rank(), context.size(), context.dep()), "integer, " + type),
                        moving(lister, label));
        String suffix = crossing.readers() == Crossing.Ranks.MASTER ? "_whole" : "_here";
        Variable moved =
                new Variable(crossing.array().name() + suffix, crossing.array().type());
        List<Statement> statements = new ArrayList<>(List.of(new Statement.Comment(crossing.purpose(), Span.NONE)));
        statements.addAll(context.inTurn(List.of(moved), mover, with(List.of(context.rank(), context.size()))));
        statements.add(new Statement.Assign(crossing.array(), moved));
        return statements;
    }

    private List<Variable> with(List<Variable> more) {
        return Stream.concat(inputs.stream(), more.stream()).toList();
    }

    private String header(String name, List<Variable> more, String results) {
        List<Type.Field> parameters = with(more).stream()
                .map(parameter -> new Type.Field(textOf(parameter), parameter.type()))
                .toList();
        return "function " + context.file().header(name, parameters, results, Span.NONE);
    }

    private String listing() {
        List<String> definitions = new ArrayList<>();
        List<String> idle = new ArrayList<>(List.of(textOf(reader) + " = " + textOf(owner)));
        List<Constraint> known = new ArrayList<>();
        side(crossing.readers(), reader, Crossing.READER, definitions, idle, known);
        side(crossing.owners(), owner, Crossing.OWNER, definitions, idle, known);
        String none = "array " + context.helpers().runs() + " []";
        String runs = new RunLoops(crossing.array(), names, texts, expressions, none).of(loops(known), forms());
        definitions.addAll(0, boundsInUse());
        return Text.let(String.join(";\n", definitions), Text.choice(String.join(" | ", idle), none, runs));
    }

    private LoopTree loops(List<Constraint> known) {
        try {
            return LoopGenerator.scan(crossing.elements(), known);
        } catch (BudgetExceeded tooManyCases) {
            try {
                // An element that is listed twice is sent twice, and is no less right.
                return LoopGenerator.cover(crossing.elements(), known);
            } catch (BudgetExceeded e) {
                throw SisalFile.cannotExpress(
                        crossing.span(),
                        "the elements of " + arrayName + " that travel, as their set is too intricate");
            }
        }
    }

    private void side(
            Crossing.Side side,
            Variable rank,
            Share share,
            List<String> definitions,
            List<String> idle,
            List<Constraint> known) {
        if (side == Crossing.Ranks.MASTER) {
            idle.add(textOf(rank) + " ~= 0");
        } else if (side instanceof Crossing.Blocks blocks) {
            Affine first = Objects.requireNonNull(share.stretches().get(0).first());
            Affine last = Objects.requireNonNull(share.stretches().get(0).last());
            List<Expr> ends = List.of(forms().of(first), forms().of(last));
            Statement.Call call = context.block(List.of(), rank, blocks.cut(), Context.ends(blocks.used(), forms()));
            definitions.add(
                    expressions.of(ends) + " := " + call.routine() + "(" + expressions.of(call.arguments()) + ")");
            idle.add(expressions.of(ends.get(0)) + " > " + expressions.of(ends.get(1)));
            known.add(Constraint.atMost(first, last));
        }
    }

    private List<String> boundsInUse() {
        List<String> definitions = new ArrayList<>();
        List<String> bounds = Crossing.boxOf(crossing.array()).actualBounds();
        for (int k = 0; k < bounds.size(); k++) {
            Variable bound = Objects.requireNonNull(locals.get(bounds.get(k)));
            if (printed.contains(bound)) {
                definitions.add(textOf(bound) + " := "
                        + expressions.of(context.helpers().bound(crossing.array(), k / 2, k % 2 == 1)));
            }
        }
        return definitions;
    }

    private String moving(String lister, int label) {
        String peer = names.fresh("peer");
        String lists = names.fresh("outgoing") + ", " + names.fresh("incoming");
        String rank = textOf(context.rank());
        String size = textOf(context.size());
        String start = "array of " + lister + "(" + expressions.of(inputs) + ", ";
        String loop = "for " + peer + " in 0, " + size + " - 1\n"
                + "returns " + start + String.join(", ", peer, rank, size) + ")\n"
                + "        " + start + String.join(", ", rank, peer, size) + ")\n"
                + "end for";
        Type type = crossing.array().type();
        String held = textOf(crossing.array());
        if (crossing.owners() == Crossing.Ranks.MASTER) {
            held = Text.choice(rank + " = 0", held, context.helpers().blank(type) + "(" + held + ")");
        }
        return Text.let(
                Text.after(lists + " :=", loop),
                context.helpers().exchange(type) + "(" + held + ", " + lists + ", " + label + ", "
                        + textOf(context.dep()) + ")");
    }
}
