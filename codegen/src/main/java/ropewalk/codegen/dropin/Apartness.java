package ropewalk.codegen.dropin;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Footprint;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.codegen.scop.SetLowering.Interval;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Scop;

/** The test that what a region writes shares no memory with anything else that it uses. */
final class Apartness {
    /** The elements of a variable, or of each of some rows that it points to. A scalar has one. */
    private record Stretch(Optional<Interval> rows, Interval elements) {}

    private static final Interval ONE = new Interval(Expr.Constant.of(0), Expr.Constant.of(0));

    private final Scop scop;
    private final int written;

    /** Those that are written come first. */
    private final Map<Variable, Optional<Stretch>> suspects = new LinkedHashMap<>();

    Apartness(Scop scop) {
        this.scop = scop;
        SetLowering sets = SetLowering.of(scop);
        Set<Variable> all = overlaps().map(Scop.Overlap::written).collect(Collectors.toCollection(LinkedHashSet::new));
        written = all.size();
        overlaps().forEach(pair -> all.add(pair.other()));
        all.forEach(variable -> suspects.put(variable, stretch(variable, sets)));
    }

    static boolean hasRowPointers(Declaration declaration) {
        return declaration.order() == Declaration.Order.ROW_POINTERS
                && declaration.dimensions().size() > 1;
    }

    /** An array that no instruction touches is in code that never runs. */
    private Stream<Scop.Overlap> overlaps() {
        return scop.overlaps().stream()
                .filter(pair -> Stream.of(pair.written(), pair.other())
                        .allMatch(variable -> scop.memory().containsKey(variable) || !isArray(variable)));
    }

    private boolean isArray(Variable variable) {
        return scop.unit().declarationOf(variable).isArray();
    }

    private Optional<Stretch> stretch(Variable variable, SetLowering sets) {
        if (!isArray(variable)) {
            return Optional.of(new Stretch(Optional.empty(), ONE));
        }
        Footprint footprint = new Footprint(scop, scop.memoryOf(variable));
        Declaration declaration = footprint.memory().declaration();
        if (!hasRowPointers(declaration)) {
            return footprint.reach(0, sets).map(rows -> new Stretch(Optional.empty(), rows));
        }
        return footprint
                .certainRows(sets)
                .filter(rows -> declaration.dimensions().size() == 2)
                .flatMap(rows -> footprint.reach(1, sets).map(columns -> new Stretch(Optional.of(rows), columns)));
    }

    /** Why the test cannot be made, as a clause. */
    Optional<String> obstacle() {
        return suspects.entrySet().stream()
                .filter(suspect -> suspect.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .map(array -> hasRowPointers(scop.unit().declarationOf(array))
                        ? "it cannot be tested that the rows of " + array + " do not overlap"
                        : "how far it reaches into " + array
                                + " is not known, so it may overlap another array; restrict would rule that out")
                .findFirst();
    }

    /** Nothing if there is nothing to test. */
    Optional<Code> test(CellExpressions printer, Prelude prelude) {
        if (suspects.isEmpty()) {
            return Optional.empty();
        }
        boolean scattered = suspects.values().stream()
                .anyMatch(stretch -> stretch.orElseThrow().rows().isPresent());
        String items = suspects.entrySet().stream()
                .map(suspect -> scattered
                        ? rows(suspect.getKey(), suspect.getValue().orElseThrow(), printer)
                        : ends(
                                suspect.getKey(),
                                suspect.getValue().orElseThrow().elements(),
                                printer))
                .map(Lines::nested)
                .collect(Collectors.joining("," + Lines.GAP));
        String helper = prelude.use(scattered ? Helper.ROWS_APART : Helper.APART);
        String list = "(" + (scattered ? "struct " + helper + " " : "const void *") + "[]) {" + items + "}";
        return Optional.of(Code.call(
                helper,
                Stream.of(Integer.toString(written), Integer.toString(suspects.size()), list)
                        .map(Code::primary)
                        .toList()));
    }

    private String start(Variable variable) {
        return (isArray(variable) ? "" : "&") + variable.name();
    }

    private String ends(Variable variable, Interval elements, CellExpressions printer) {
        return Stream.of(elements.low(), Exprs.add(elements.high(), 1))
                .map(offset -> Exprs.valueOf(offset).orElse(1) == 0
                        ? start(variable)
                        : Code.infix(Code.primary(start(variable)), "+", printer.of(offset), Level.SUM)
                                .text())
                .collect(Collectors.joining(", "));
    }

    /** What lies in one piece is a table of one row. */
    private String rows(Variable variable, Stretch stretch, CellExpressions printer) {
        boolean table = stretch.rows().isPresent();
        Interval rows = stretch.rows().orElse(ONE);
        List<Expr> numbers = List.of(
                rows.low(),
                rows.high(),
                stretch.elements().low(),
                stretch.elements().high());
        return "{" + (table ? variable.name() : "&(const void *) {" + start(variable) + "}") + ", "
                + numbers.stream().map(number -> printer.of(number).text()).collect(Collectors.joining("," + Lines.GAP))
                + ", sizeof " + (table ? "**" : "*") + start(variable) + "}";
    }
}
