package ropewalk.workbench.assist;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.sisal.assist.Completion;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The names of one imperative file, as the last version of its program that had no errors declares them. */
public final class Glossary {
    /** A variable or a procedure. */
    record Entry(String name, String declaration, String remark, Span place) {}

    private static final Pattern WORD = Pattern.compile("\\w+");

    private final BareCode code;
    private final List<Unit> units;
    private final Optional<Unit> own;

    Glossary(Source source, List<Unit> units) {
        code = BareCode.of(source);
        this.units = units;
        own = units.stream()
                .filter(unit -> unit.source().name().equals(source.name()))
                .findFirst();
    }

    /** Those of the file itself, and not of its headers. */
    public List<Procedure> procedures() {
        return own.stream()
                .flatMap(unit -> unit.procedures().stream()
                        .filter(procedure -> procedure.span().source().equals(unit.source())))
                .toList();
    }

    public static String signature(Procedure procedure) {
        Storage result = procedure.result();
        return procedure.name()
                + procedure.parameters().stream().map(Variable::name).collect(Collectors.joining(", ", "(", ")"))
                + (result == null ? "" : ": " + typeOf(result));
    }

    BareCode code() {
        return code;
    }

    /** What the name at an offset stands for. */
    Optional<Entry> entryAt(int offset) {
        return nameAt(offset)
                .flatMap(name -> visibleAt(offset)
                        .filter(entry -> isSpelt(entry.name(), name.text()))
                        .findFirst());
    }

    /** Where the name at an offset is declared. */
    Optional<Span> definition(int offset) {
        return entryAt(offset).map(entry -> wordOf(entry).orElse(entry.place()));
    }

    /** The name within its declaration, as the user spelt it. */
    private Optional<Span> wordOf(Entry entry) {
        Span place = entry.place();
        return WORD.matcher(place.text())
                .results()
                .filter(word -> isSpelt(entry.name(), word.group()))
                .findFirst()
                .map(word -> new Span(place.source(), place.start() + word.start(), place.start() + word.end()));
    }

    /** The places that name the same thing as the name at an offset. */
    List<Span> occurrences(int offset) {
        Optional<Entry> entry = entryAt(offset);
        return entry.stream()
                .flatMap(found -> names().filter(name -> isSpelt(found.name(), name.text())))
                .filter(name -> entryAt(name.start()).equals(entry))
                .toList();
    }

    Completion completionAt(int caret) {
        int start = Completion.wordStart(code.source().text(), caret);
        boolean inProse = code.pieces().stream()
                .anyMatch(piece -> BareCode.isProse(piece) && piece.start() < caret && caret <= piece.end());
        boolean afterNumber = start > 0 && code.text().charAt(start - 1) == '.';
        Set<String> seen = new HashSet<>();
        return new Completion(
                start,
                inProse || afterNumber
                        ? List.of()
                        : Stream.concat(
                                        visibleAt(caret)
                                                .map(entry -> new Completion.Proposal(
                                                        wordOf(entry)
                                                                .map(Span::text)
                                                                .orElse(entry.name()),
                                                        entry.declaration()
                                                                .substring(entry.name()
                                                                        .length())
                                                                .replaceFirst("^: ", ""))),
                                        code.pieces().stream()
                                                .filter(piece -> Set.of("keyword", "type", "built-in")
                                                        .contains(piece.style()))
                                                .map(piece -> new Completion.Proposal(
                                                        code.text().substring(piece.start(), piece.end()),
                                                        piece.style())))
                                .filter(proposal ->
                                        proposal.text().matches("[A-Za-z_]\\w*") && seen.add(proposal.text()))
                                .toList());
    }

    private Stream<Span> names() {
        return code.pieces().stream()
                .filter(piece -> piece.style().equals("name"))
                .map(piece -> new Span(code.source(), piece.start(), piece.end()));
    }

    private Optional<Span> nameAt(int offset) {
        return names().filter(name -> name.start() <= offset && offset <= name.end())
                .findFirst();
    }

    /** The innermost first. It goes by lines, which an edit disturbs less than offsets. */
    private Stream<Entry> visibleAt(int offset) {
        int line = code.source().lineAt(offset);
        Optional<Procedure> around = procedures().stream()
                .filter(procedure -> procedure.span().line() <= line)
                .reduce((earlier, later) -> later);
        Stream<Entry> variables = own.stream()
                .flatMap(unit -> unit.declarations().values().stream()
                        .filter(declaration -> !declaration.span().equals(Span.NONE))
                        .filter(declaration -> isLocalTo(around, declaration)
                                ? declaration.span().line() <= line
                                        || unit.source().language().isFortran()
                                : declaration.scope() == Declaration.Scope.GLOBAL
                                        || declaration.scope() == Declaration.Scope.MACRO)
                        .sorted(Comparator.comparing((Declaration declaration) -> isLocalTo(around, declaration))
                                .thenComparing(declaration -> declaration.span().start())
                                .reversed())
                        .map(declaration -> entryOf(declaration, unit)));
        return Stream.concat(
                variables,
                units.stream()
                        .flatMap(unit -> unit.procedures().stream())
                        .map(procedure -> new Entry(
                                procedure.name(),
                                signature(procedure),
                                "Defined at line " + procedure.span().line() + ".",
                                procedure.span())));
    }

    private static boolean isLocalTo(Optional<Procedure> around, Declaration declaration) {
        return around.filter(procedure -> procedure.span().contains(declaration.span())
                        || procedure.parameters().contains(declaration.variable()))
                .isPresent();
    }

    private static Entry entryOf(Declaration declaration, Unit unit) {
        boolean fortran = unit.source().language().isFortran();
        String extents = declaration.dimensions().stream()
                .map(dimension -> {
                    Expr extent = dimension.extent();
                    return extent == null ? fortran ? "*" : "" : Wording.of(extent, unit);
                })
                .collect(Collectors.joining(fortran ? ", " : "][", fortran ? "(" : "[", fortran ? ")" : "]"));
        String name = declaration.variable().name();
        String remark = switch (declaration.scope()) {
            case LOCAL -> "A local variable.";
            case PARAMETER -> "A parameter.";
            case REFERENCE -> "A parameter: the caller sees what is written to it.";
            case GLOBAL -> "A global variable.";
            case MACRO -> "A macro. The generated code holds for any value of it.";
        };
        return new Entry(
                name,
                name + (declaration.isArray() ? extents : "") + ": " + typeOf(declaration.storage()),
                remark
                        + (declaration.sharing() == Declaration.Sharing.POINTER
                                ? " It may overlap other pointers."
                                : ""),
                declaration.span());
    }

    private static String typeOf(Storage storage) {
        return storage.name().toLowerCase(Locale.ROOT);
    }

    private boolean isSpelt(String name, String word) {
        return code.source().language().isFortran() ? name.equalsIgnoreCase(word) : name.equals(word);
    }
}
