package ropewalk.sisal.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.Mender;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.sisal.syntax.SisalParser.FunctionContext;
import ropewalk.sisal.syntax.SisalParser.GlobalContext;
import ropewalk.sisal.syntax.SisalParser.HeaderContext;
import ropewalk.sisal.syntax.SisalParser.TypeDefinitionContext;
import ropewalk.sisal.syntax.SisalParser.UnitContext;
import ropewalk.sisal.translate.BuiltIn;
import ropewalk.sisal.translate.CheckedFile;
import ropewalk.sisal.translate.NameLog;
import ropewalk.sisal.translate.Symbol;
import ropewalk.sisal.translate.UnitTranslator;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** One version of a file, understood as far as its errors allow. */
public final class SisalFile {
    /**
     * An entry of the outline.
     *
     * @param name where to go for it
     *
     */
    public record Part(Symbol.Kind kind, Span name, String summary, List<Part> parts) {}

    /** What to say about a name: its declaration, and a remark. */
    public record Hover(String declaration, String remark) {}

    private final Source source;
    private final UnitContext unit;
    private final CheckedFile checked;
    private final List<Span> names;

    private SisalFile(Source source, int asked) {
        ParsedFile parsed = Mender.parse(source)
                .or(() -> Mender.parse(new Source(source.name(), "")))
                .orElseThrow();
        this.source = source;
        this.unit = parsed.unit();
        this.checked = UnitTranslator.check(parsed, asked);
        this.names = checked.names().names();
    }

    /** Parses and checks the whole file, so it belongs on a background thread. */
    public static SisalFile of(Source source) {
        return new SisalFile(source, NameLog.NOWHERE);
    }

    static SisalFile askedAt(Source source, int offset) {
        return new SisalFile(source, offset);
    }

    public Source source() {
        return source;
    }

    /** The types and functions, in order and nested as they are written. */
    public List<Part> outline() {
        return partsOf(unit);
    }

    /** The name that an offset is in or just after, if the checker understood it. */
    public Optional<Span> nameAt(int offset) {
        return names.stream()
                .filter(name -> name.start() <= offset && offset <= name.end())
                .findFirst();
    }

    /** Every place that names the same thing as the name at an offset. */
    public List<Span> occurrences(int offset) {
        return nameAt(offset)
                .map(checked.names()::identityOf)
                .map(identity -> names.stream()
                        .filter(name -> checked.names().identityOf(name).equals(identity))
                        .toList())
                .orElse(List.of());
    }

    public Optional<Hover> hover(int offset) {
        return nameAt(offset)
                .flatMap(name ->
                        checked.names().symbolOf(name).map(symbol -> new Hover(declaration(symbol), remark(symbol))));
    }

    /** Where the name at an offset is defined. A global function is looked for in the program's other files. */
    public Optional<Span> definition(int offset, List<SisalFile> others) {
        return symbolAt(offset)
                .filter(symbol -> symbol.kind() != Symbol.Kind.BUILT_IN)
                .map(symbol -> others.stream()
                        .filter(other -> isImported(symbol))
                        .flatMap(other -> other.exported(symbol.name()).stream())
                        .findFirst()
                        .orElse(symbol)
                        .span());
    }

    CheckedFile checked() {
        return checked;
    }

    List<Span> names() {
        return names;
    }

    Optional<Symbol> symbolAt(int offset) {
        return nameAt(offset).flatMap(checked.names()::symbolOf);
    }

    /** The function of this name that the file offers to others. */
    Optional<Symbol> exported(String name) {
        return spelt(name, unit.exports().names().NAME().stream());
    }

    /** The function of this name that the file expects from elsewhere. */
    Optional<Symbol> imported(String name) {
        return spelt(name, unit.global().stream().map(global -> global.header().NAME()))
                .filter(symbol -> defined(name).isEmpty());
    }

    /** The outermost function of this name. */
    Optional<Symbol> defined(String name) {
        return spelt(
                name, unit.function().stream().map(function -> function.header().NAME()));
    }

    boolean isImported(Symbol symbol) {
        return imported(symbol.name()).equals(Optional.of(symbol));
    }

    /** What follows a symbol's name in its declaration; empty if that is faulty. */
    String typeOf(Symbol symbol) {
        Type type = symbol.type();
        if (!(type instanceof Type.Signature signature)) {
            return type == null ? "" : checked.describe(type);
        }
        String parameters = IntStream.range(0, signature.parameters().size())
                .mapToObj(i -> (symbol.parameters().isEmpty()
                                ? ""
                                : symbol.parameters().get(i) + ": ")
                        + checked.describe(signature.parameters().get(i)))
                .collect(Collectors.joining(symbol.parameters().isEmpty() ? ", " : "; "));
        String results = signature.results().stream().map(checked::describe).collect(Collectors.joining(", "));
        return "(" + (parameters + " returns " + results).strip() + ")";
    }

    private String declaration(Symbol symbol) {
        Type type = symbol.type();
        if (type == null) {
            return symbol.name();
        }
        return switch (symbol.kind()) {
            case FUNCTION, BUILT_IN -> symbol.name() + typeOf(symbol);
            case TYPE -> symbol.name() + " = " + checked.spellOut(type);
            default -> symbol.name() + ": " + typeOf(symbol);
        };
    }

    private String remark(Symbol symbol) {
        return symbol.kind() == Symbol.Kind.BUILT_IN
                ? symbol.name() + BuiltIns.purpose(BuiltIn.named(symbol.name()).orElseThrow())
                : (isImported(symbol) ? "global " : "") + symbol.kind().noun() + ", line "
                        + symbol.span().line();
    }

    private Optional<Symbol> spelt(String name, Stream<TerminalNode> candidates) {
        return candidates
                .filter(node -> node.getText().equalsIgnoreCase(name))
                .flatMap(node -> symbolOf(node).stream())
                .findFirst();
    }

    private Optional<Symbol> symbolOf(TerminalNode name) {
        return checked.names().symbolOf(spanOf(name));
    }

    private Span spanOf(TerminalNode name) {
        return Lexing.span(source, name.getSymbol(), name.getSymbol());
    }

    private List<Part> partsOf(ParserRuleContext block) {
        List<Part> parts = new ArrayList<>();
        for (ParserRuleContext item : block.getRuleContexts(ParserRuleContext.class)) {
            if (item instanceof TypeDefinitionContext type) {
                parts.add(part(Symbol.Kind.TYPE, type.NAME(), item));
            } else if (item instanceof FunctionContext || item instanceof GlobalContext) {
                parts.add(part(
                        Symbol.Kind.FUNCTION,
                        item.getRuleContext(HeaderContext.class, 0).NAME(),
                        item));
            }
        }
        return parts.stream()
                .filter(part -> part.name().end() > part.name().start())
                .toList();
    }

    private Part part(Symbol.Kind kind, TerminalNode name, ParserRuleContext item) {
        return new Part(
                kind, spanOf(name), symbolOf(name).map(this::declaration).orElse(name.getText()), partsOf(item));
    }
}
