package ropewalk.scop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.source.Diagnostic;

/** Makes the touches of a region into relations, once it is known how each array is to be seen. */
final class Accesses {
    private final Unit unit;
    private final Symbols symbols;
    private final Map<Variable, Memory> memory = new LinkedHashMap<>();
    private final Map<Variable, FlatRows> flattened = new LinkedHashMap<>();
    private final List<Diagnostic> notes = new ArrayList<>();
    private final IdentityHashMap<Touch, Touch> settled = new IdentityHashMap<>();
    /** The parameters for which some subscript is not what it is taken to be. */
    private IntegerSet strays = IntegerSet.empty(List.of());

    Accesses(Surroundings around, List<Step> steps, Symbols symbols, List<Extraction.Draft> drafts) {
        unit = around.unit();
        this.symbols = symbols;
        Set<Variable> declared = Steps.declared(steps);
        Map<Variable, List<Use>> uses = new LinkedHashMap<>();
        for (Extraction.Draft draft : drafts) {
            for (Touch touch : draft.touches()) {
                Touch trusted = staysWithinLimit(new Use(touch, draft.domain())) ? touch : touch.anywhere();
                settled.put(touch, trusted);
                uses.computeIfAbsent(touch.array(), array -> new ArrayList<>()).add(new Use(trusted, draft.domain()));
            }
        }
        uses.forEach((array, its) -> {
            Declaration declaration = unit.declarationOf(array);
            Optional<FlatRows> rows = FlatRows.recover(declaration, its, symbols);
            rows.ifPresent(found -> {
                flattened.put(array, found);
                strays = strays.union(found.strays());
            });
            Memory.Life life = declared.contains(array)
                    ? Memory.Life.TEMPORARY
                    : around.outlasts(array, steps) ? Memory.Life.OUTLASTS : Memory.Life.DIES;
            memory.put(
                    array, new Memory(declaration, rows.map(FlatRows::pitches).orElse(List.of()), life));
        });
    }

    Map<Variable, Memory> memory() {
        return Collections.unmodifiableMap(memory);
    }

    List<Expr> assumptions() {
        return strays.isEmpty()
                ? List.of()
                : List.of(Exprs.not(SetExprs.holds(strays.coalesce(), symbols.parameters())));
    }

    /** Assumes that it does, if that is not proved and is likely. */
    private boolean staysWithinLimit(Use use) {
        Expr limit = use.touch().limit();
        if (limit == null) {
            return true;
        }
        Condition outside = use.touch().formulas().holds(limit, false);
        IntegerSet more = outside == null ? null : use.sizesWhere(outside);
        if (more == null || !(more.isEmpty() || use.happensOutside(strays.union(more)))) {
            return false;
        }
        strays = strays.union(more);
        return true;
    }

    List<Diagnostic> notes() {
        return notes;
    }

    List<Access> of(Extraction.Draft draft) {
        return draft.touches().stream()
                .map(touch -> access(Objects.requireNonNull(settled.get(touch)), draft.domain()))
                .toList();
    }

    private Access access(Touch touch, IntegerSet domain) {
        Variable array = touch.array();
        int rank = Objects.requireNonNull(memory.get(array)).rank();
        FlatRows rows = flattened.get(array);
        List<String> element = new ArrayList<>();
        List<Optional<Affine>> subscripts = new ArrayList<>();
        Condition condition = touch.context();
        boolean exact = true;
        for (int dimension = 0; dimension < rank; dimension++) {
            element.add(symbols.dimension("e" + (dimension + 1), domain.dimensions()));
            Affine coordinate = Affine.variable(element.get(dimension));
            Function<Affine, Condition> equality = value -> Condition.of(Constraint.equal(coordinate, value));
            Optional<Affine> affine = Optional.empty();
            Condition known = null;
            if (rows != null) {
                affine = rows.subscript(touch, dimension);
                known = affine.map(equality).orElse(null);
            } else if (dimension < touch.subscripts().size()) {
                affine = touch.formulas().affine(touch.subscripts().get(dimension));
                known = touch.formulas().where(touch.subscripts().get(dimension), equality);
            }
            subscripts.add(affine.filter(value -> !touch.isCallees()
                    && value.variables().stream().noneMatch(name -> name.startsWith(Condition.EXISTENTIAL))));
            exact &= known != null;
            condition = known == null ? condition : condition.and(known);
        }
        String text = Wording.of(touch.cell(), unit);
        if (!exact) {
            notes.add(Diagnostic.note(
                    touch.span(),
                    touch.subscripts().isEmpty()
                            ? "the call is taken to reach any element of " + array.name()
                            : "a subscript of " + text + " is not affine, so it is taken to have any value"));
        }
        Relation elements = Relation.of(
                condition.within(domain, element), domain.dimensions().size());
        return new Access(
                array,
                touch.writes(),
                touch.cell(),
                List.copyOf(subscripts),
                elements,
                exact && touch.certain(),
                text,
                touch.span());
    }
}
