package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Works out the values that DATA statements and declarations give to the variables of one unit. */
final class Initialisers {
    private static final int MOST_VALUES = 1_000_000;

    private record Place(Entity entity, int offset) {}

    private final Variables variables;
    private final Scope scope;
    private final Expressions expressions;
    private long spent;

    private Initialisers(Variables variables, Scope scope) {
        this.variables = variables;
        this.scope = scope;
        this.expressions = new Expressions(variables, scope);
    }

    static void apply(Variables variables, Scope scope) {
        Initialisers initialisers = new Initialisers(variables, scope);
        for (Entity entity : List.copyOf(scope.own.values())) {
            if (entity.initialiser != null && entity.isVariable()) {
                initialisers.declared(entity, entity.initialiser);
            }
        }
        scope.dataStatements.forEach(initialisers::statement);
    }

    private void declared(Entity entity, Term initialiser) {
        try {
            List<Place> places = new ArrayList<>();
            List<Expr> values = new ArrayList<>();
            whole(entity, initialiser.span(), places);
            Term listed = initialiser instanceof Term.Applied call
                            && call.name().name().equals("reshape")
                            && call.arguments().size() == 2
                    ? call.arguments().get(0)
                    : initialiser;
            if (listed instanceof Term.Constructor constructor) {
                constructor.items().forEach(item -> expand(item, term -> values.add(element(term))));
            } else {
                Expr value = element(listed);
                places.forEach(place -> values.add(value));
            }
            fill(places, values, initialiser.span());
        } catch (Unanalysable cause) {
            entity.obstruct("starts with " + cause.phrase());
        }
    }

    private Expr element(Term term) {
        if (term instanceof Term.Range || expressions.value(term).rank() > 0) {
            throw new Unanalysable("the value of an array expression");
        }
        return expressions.constant(term);
    }

    private void statement(Statement statement) {
        List<Phrase> parts = statement.rest().split("/");
        if (parts.size() < 3
                || parts.size() % 2 == 0
                || !parts.get(parts.size() - 1).isEmpty()) {
            throw statement.error("expected variables, and then their values between slashes");
        }
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            List<Term> objects = Terms.list(parts.get(i).without(","));
            try {
                List<Place> places = new ArrayList<>();
                objects.forEach(object -> expand(object, term -> locate(term, places)));
                fill(places, values(parts.get(i + 1)), statement.span());
            } catch (Unanalysable cause) {
                objects.forEach(object -> obstruct(object, cause));
            }
        }
    }

    private void obstruct(Term object, Unanalysable cause) {
        ImpliedDo.of(object).ifPresent(loop -> loop.items().forEach(item -> obstruct(item, cause)));
        if ((object instanceof Term.Applied applied ? applied.name() : object) instanceof Term.Name name) {
            Entity entity = scope.resolve(name).original;
            entity.attributes.add(Keyword.SAVE);
            entity.obstruct("is in a DATA statement with " + cause.phrase());
        }
    }

    private List<Expr> values(Phrase list) {
        List<Expr> values = new ArrayList<>();
        for (Phrase item : list.split(",")) {
            int star = item.find("*");
            if (item.from(star + 1).text().matches("[0-9]+h.*")) {
                throw new Unanalysable("a Hollerith constant");
            }
            long times = star < 0 ? 1 : expressions.whole(Terms.expression(item.slice(0, star)));
            Expr value = expressions.constant(Terms.expression(item.from(star + 1)));
            spend(times);
            for (long k = 0; k < times; k++) {
                values.add(value);
            }
        }
        return values;
    }

    /** Unrolls implied DO loops. */
    private void expand(Term term, Consumer<Term> each) {
        Optional<ImpliedDo> found = ImpliedDo.of(term);
        if (found.isEmpty()) {
            each.accept(term);
            return;
        }
        ImpliedDo loop = found.get();
        long last = expressions.whole(loop.last());
        long step = expressions.whole(loop.step());
        for (long i = expressions.whole(loop.first()); step > 0 ? i <= last : i >= last; i += step) {
            spend(1);
            expressions.binding(Map.of(loop.counter().name(), Expr.Constant.of((int) i)), () -> {
                loop.items().forEach(item -> expand(item, each));
                return loop;
            });
        }
    }

    private void locate(Term object, List<Place> places) {
        if (object instanceof Term.Name name) {
            whole(scope.resolve(name), object.span(), places);
            return;
        } else if (!(object instanceof Term.Applied)) {
            throw new Unanalysable("a part of a variable");
        }
        Term.Applied cell = (Term.Applied) object;
        Entity array = scope.resolve(cell.name());
        List<Dimension> dimensions = fixedLayout(array, object.span()).dimensions();
        if (cell.arguments().size() != dimensions.size() || dimensions.isEmpty()) {
            throw new CompileError(object.span(), array.name + " has " + dimensions.size() + " dimensions");
        }
        long offset = 0;
        for (int k = dimensions.size() - 1; k >= 0; k--) {
            if (cell.arguments().get(k) instanceof Term.Range) {
                throw new Unanalysable("a section");
            }
            long extent =
                    Exprs.valueOf(Sections.extent(array, dimensions.get(k))).orElseThrow();
            long index = expressions.whole(cell.arguments().get(k))
                    - Exprs.valueOf(dimensions.get(k).low()).orElseThrow();
            if (index < 0 || index >= extent) {
                throw new CompileError(object.span(), "this element is outside the bounds of " + array.name);
            }
            offset = offset * extent + index;
        }
        places.add(new Place(array, (int) offset));
    }

    private void whole(Entity entity, Span span, List<Place> places) {
        long size = fixedLayout(entity, span).size().orElseThrow();
        spend(size);
        for (int offset = 0; offset < size; offset++) {
            places.add(new Place(entity, offset));
        }
    }

    private Layout fixedLayout(Entity entity, Span span) {
        Layout layout = variables.layout(entity);
        if (entity.dummy || !entity.isVariable() || entity.equals(scope.result)) {
            throw new CompileError(span, entity.name + " cannot be given a starting value");
        } else if (layout.size().orElse(Long.MAX_VALUE) > MOST_VALUES) {
            throw new Unanalysable("an array whose size is unknown or above " + MOST_VALUES);
        }
        return layout;
    }

    private void spend(long values) {
        spent += Math.max(0, Math.min(values, Integer.MAX_VALUE));
        if (spent > 2L * MOST_VALUES) {
            throw new Unanalysable("more than " + MOST_VALUES + " values");
        }
    }

    private void fill(List<Place> places, List<Expr> values, Span span) {
        if (places.size() != values.size()) {
            throw new CompileError(
                    span, "there are " + values.size() + " values here for " + places.size() + " elements");
        }
        for (int k = 0; k < places.size(); k++) {
            Entity entity = places.get(k).entity().original;
            entity.attributes.add(Keyword.SAVE);
            entity.data.put(
                    places.get(k).offset(),
                    Operators.assignable(
                            values.get(k), variables.layout(entity).storage().type(), span));
        }
    }
}
