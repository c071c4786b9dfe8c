package ropewalk.c.translate;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.syntax.CParser.DeclarationContext;
import ropewalk.c.syntax.CParser.DeclaratorContext;
import ropewalk.c.syntax.CParser.ExternalContext;
import ropewalk.c.syntax.CParser.FileContext;
import ropewalk.c.syntax.CParser.FunctionSuffixContext;
import ropewalk.c.syntax.CParser.InitDeclaratorContext;
import ropewalk.c.syntax.Grammar;
import ropewalk.c.syntax.Word;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.parsing.ParseTrees;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Checks a file and translates its functions. */
public final class Translator {
    private final Context context;
    private final Marks marks;
    private final Declarations declarations;
    private final Map<String, Procedure> procedures = new LinkedHashMap<>();
    private final Set<String> internal = new HashSet<>();

    /**
     * A unit, and what became of its integer macros.
     *
     * @param named the macros that became variables
     * @param folded those of them whose values were also put in
     */
    public record Translation(Unit unit, Set<String> named, Map<String, Long> folded) {}

    private Translator(Preprocessed text, FileContext file) {
        context = new Context(text);
        marks = new Marks(context);
        declarations = new Declarations(context, Phrases.addressed(file));
    }

    public static Translation translate(Source source, Preprocessed text, FileContext file) {
        return new Translator(text, file).file(source, file);
    }

    /** Whether a name is that of one of the C library's numerical functions. */
    public static boolean isLibraryFunction(String name) {
        return Calls.LIBRARY.containsKey(name);
    }

    private Translation file(Source source, FileContext file) {
        for (ExternalContext external : file.external()) {
            boolean hidden = external.specifier().stream().anyMatch(specifier -> specifier.STATIC() != null);
            for (InitDeclaratorContext declarator : external.initDeclarator()) {
                Grammar.declaredName(declarator.declarator()).ifPresent(name -> {
                    if (external.block() != null) {
                        context.defined.add(name);
                    }
                    if (hidden) {
                        internal.add(name);
                    }
                });
            }
        }
        for (ExternalContext external : file.external()) {
            if (external.block() == null) {
                declarations.declare(external.specifier(), external.initDeclarator(), Word.outerSpan(external));
                context.macros.unpin();
            } else {
                function(external);
            }
        }
        marks.reportUnused();
        List<Diagnostic> warnings = Stream.concat(
                        context.text.warnings().stream(), context.problems.warnings().stream())
                .toList();
        Map<Variable, Declaration> variables = new LinkedHashMap<>();
        context.symbols.kept().forEach(symbol -> variables.put(symbol.variable(), symbol.declaration()));
        Unit unit = new Unit(
                source, List.copyOf(procedures.values()), Collections.unmodifiableMap(variables), Set.of(), warnings);
        return new Translation(unit, context.macros.names(), context.macros.foldedValues());
    }

    private void function(ExternalContext definition) {
        Types types = new Types(context);
        DeclaratorContext declarator = definition.initDeclarator(0).declarator();
        Types.Declared declared =
                types.declared(types.specified(definition.specifier()).type(), declarator);
        Token name = declared.name();
        if (name == null || !(declared.type() instanceof CType.Function written)) {
            context.problems.error(Word.span(declarator), "only a function can have a body; is a ';' or '=' missing?");
            return;
        }
        Span place = Word.originOf(name).own();
        FunctionSuffixContext list = ParseTrees.all(declarator, FunctionSuffixContext.class).stream()
                .findFirst()
                .orElse(null);
        List<Symbol> parameters =
                list == null || list.NAME().isEmpty() ? written.parameters() : oldStyle(definition, list);
        CType.Function type = new CType.Function(written.result(), parameters, list != null && list.ELLIPSIS() == null);
        Symbol symbol = new Symbol(name.getText(), Symbol.Kind.OBJECT, type, Declaration.Scope.GLOBAL, place);
        Symbol earlier = context.symbols.find(symbol.name);
        if (procedures.containsKey(symbol.name)) {
            context.problems.error(place, "the function " + symbol.name + " is defined twice");
        } else if (earlier != null && !Declarations.agree(earlier, symbol)) {
            context.problems.error(
                    place, symbol.name + " does not match its declaration at " + earlier.span.position());
        }
        context.symbols.bind(symbol);
        Set<String> addressed = Phrases.addressed(definition.block());
        int known = context.symbols.kept().size();
        List<Step> body = context.symbols.inScope(() -> context.collect(() -> {
            for (Symbol parameter : parameters) {
                parameter.escapes = addressed.contains(parameter.name);
                context.symbols.bind(parameter);
                context.symbols.keep(parameter);
            }
            new Statements(context, marks, definition.block(), type.result(), addressed).items(definition.block());
        }));
        UnaryOperator<Expr> pins = context.macros.unpin();
        context.symbols.kept().stream().skip(known).forEach(local -> local.type = withExtents(local.type, pins));
        Procedure procedure = new Procedure(
                symbol.name,
                parameters.stream()
                        .flatMap(parameter -> Stream.ofNullable(parameter.variable))
                        .toList(),
                type.result() instanceof Arithmetic result ? result.storage() : null,
                Steps.withExpressions(body, pins),
                symbol.name.equals("main"),
                !internal.contains(symbol.name),
                Word.outerSpan(definition));
        context.invariance.summarise(procedure);
        procedures.put(symbol.name, procedure);
    }

    /** The parameters of a definition that lists their names first and their types afterwards. */
    private List<Symbol> oldStyle(ExternalContext definition, FunctionSuffixContext list) {
        Types types = new Types(context);
        return context.symbols.inScope(() -> {
            for (DeclarationContext declaration : definition.declaration()) {
                CType base = types.specified(declaration.specifier()).type();
                declaration
                        .initDeclarator()
                        .forEach(one -> types.parameter(types.declared(base, one.declarator()), one));
            }
            return list.NAME().stream()
                    .map(name -> Optional.ofNullable(context.symbols.findHere(name.getText()))
                            .orElseGet(
                                    () -> types.parameter(new Types.Declared(name.getSymbol(), Arithmetic.INT), list)))
                    .toList();
        });
    }

    private static CType withExtents(CType type, UnaryOperator<Expr> rule) {
        if (!(type instanceof CType.Indexed layer)) {
            return type;
        }
        Expr extent = layer.extent();
        return new CType.Indexed(
                withExtents(layer.element(), rule),
                extent == null ? null : rule.apply(extent),
                layer.pointer(),
                layer.restrict());
    }
}
