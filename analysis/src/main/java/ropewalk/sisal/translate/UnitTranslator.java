package ropewalk.sisal.translate;

import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.MessageGlobal;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.sisal.syntax.SisalParser.FunctionContext;
import ropewalk.sisal.syntax.SisalParser.GlobalContext;
import ropewalk.sisal.syntax.SisalParser.HeaderContext;
import ropewalk.sisal.syntax.SisalParser.UnitContext;
import ropewalk.source.Prose;
import ropewalk.types.Type;

/** Translates the declarations and functions of a file. */
public final class UnitTranslator {
    private final Checker checker;
    private final Pragmas pragmas;
    private final Set<String> exported = new HashSet<>();
    private final List<If1Function> functions = new ArrayList<>();
    private final List<If1Module.Import> imports = new ArrayList<>();

    private UnitTranslator(ParsedFile file, int asked) {
        this.checker = new Checker(file.source(), new NameLog(asked));
        this.pragmas = new Pragmas(file.comments());
    }

    /** Gives the IF1 of a file, or throws {@link ropewalk.source.CompileError} with all its errors of names and types. */
    public static If1Module translate(ParsedFile file) {
        UnitTranslator translator = new UnitTranslator(file, NameLog.NOWHERE);
        translator.unit(file.unit());
        translator.checker.throwIfAnyError();
        return new If1Module(
                List.copyOf(translator.functions),
                List.copyOf(translator.imports),
                translator.pragmas.entry().orElse(null));
    }

    /** Checks a file for an editor, noting what is visible to the name that starts at the offset {@code asked}. */
    public static CheckedFile check(ParsedFile file, int asked) {
        UnitTranslator translator = new UnitTranslator(file, asked);
        translator.unit(file.unit());
        return new CheckedFile(translator.checker);
    }

    private void unit(UnitContext unit) {
        FunctionScope scope = new FunctionScope(checker, null, unit);
        for (Name name : checker.names(unit.exports().names())) {
            scope.export(name);
            if (!exported.add(name.key())) {
                checker.report(name.span(), name + " is listed twice after 'define'");
            } else if (scope.definitionHere(name).isEmpty()) {
                checker.report(name.span(), name + " is listed after 'define', but the file has no such function");
            }
        }
        block(unit, scope, "");
    }

    private void block(ParserRuleContext block, FunctionScope scope, String prefix) {
        Set<String> announced = new HashSet<>();
        for (ParserRuleContext item : block.getRuleContexts(ParserRuleContext.class)) {
            HeaderContext header = item.getRuleContext(HeaderContext.class, 0);
            if (header == null) {
                continue;
            }
            Name name = checker.name(header.NAME());
            Optional<Name> definition = scope.definitionHere(name);
            String graphName = prefix + definition.orElse(name).text();
            Optional<FunctionScope.Callee> callee = Checker.attempt(() -> callee(graphName, header, scope.types()));
            checker.log()
                    .define(new Symbol(
                            Symbol.Kind.FUNCTION,
                            name.span(),
                            callee.map(FunctionScope.Callee::signature).orElse(null),
                            callee.map(FunctionScope.Callee::parameterNames).orElse(List.of())));
            definition.ifPresent(defined -> checker.log().use(name, defined));
            if (item instanceof FunctionContext && announced.remove(name.key())) {
                callee.ifPresent(defined -> compareWithAnnouncement(name, defined, scope));
            } else if (scope.declaresHere(name)) {
                checker.report(name.span(), "there is already a function named " + name);
                continue;
            }
            scope.declare(name, callee);
            if (item instanceof FunctionContext function) {
                boolean isExported = prefix.isEmpty() && exported.contains(name.key());
                callee.ifPresent(defined -> function(function, defined, isExported, scope));
            } else if (definition.isPresent()) {
                announced.add(name.key());
            } else if (item instanceof GlobalContext) {
                callee.ifPresent(global -> imports.add(new If1Module.Import(
                        graphName, global.signature(), pragmas.isForeign(name), checker.span(item))));
            } else {
                checker.report(name.span(), name + " is declared forward, but never defined");
            }
        }
    }

    private FunctionScope.Callee callee(String graphName, HeaderContext header, TypeScope types) {
        Optional<List<Type.Field>> declared =
                Checker.attempt(() -> types.fields(header.declaration(), Symbol.Kind.PARAMETER));
        List<Type> results = List.copyOf(Checker.each(header.type(), types::of));
        List<Type.Field> parameters = declared.orElseThrow(Abandoned::new);
        return new FunctionScope.Callee(
                graphName,
                new Type.Signature(parameters.stream().map(Type.Field::type).toList(), results),
                parameters.stream().map(Type.Field::name).toList());
    }

    private void compareWithAnnouncement(Name name, FunctionScope.Callee defined, FunctionScope scope) {
        Checker.attempt(() -> scope.find(name).orElseThrow().signature())
                .filter(announced -> !equivalent(announced, defined.signature()))
                .ifPresent(announced -> checker.report(
                        name.span(),
                        name + " was declared as " + checker.describe(announced) + ", but is defined as "
                                + checker.describe(defined.signature())));
    }

    private void function(
            FunctionContext function, FunctionScope.Callee callee, boolean isExported, FunctionScope outer) {
        int place = functions.size();
        FunctionScope inner = new FunctionScope(checker, outer, function);
        block(function, inner, callee.graphName() + ".");
        Checker.attempt(() -> body(function, callee, inner))
                .ifPresent(body -> functions.add(
                        place,
                        new If1Function(
                                callee.graphName(),
                                callee.signature(),
                                callee.parameterNames(),
                                isExported,
                                body,
                                checker.span(function))));
    }

    private Graph body(FunctionContext function, FunctionScope.Callee callee, FunctionScope declarations) {
        GraphDraft graph = GraphDraft.ofFunction();
        Scope scope = new Scope(checker, declarations, graph);
        List<Name> parameters = function.header().declaration().stream()
                .flatMap(group -> checker.names(group.names()).stream())
                .toList();
        for (int i = 0; i < parameters.size(); i++) {
            Name parameter = parameters.get(i);
            scope.define(
                    parameter,
                    graph.input(i + 1, callee.signature().parameters().get(i), parameter.span()));
        }
        Name name = checker.name(function.header().NAME());
        List<Value> values = scope.values(function.expressions());
        List<Type> results = callee.signature().results();
        if (values.size() != results.size()) {
            throw checker.refuse(
                    checker.span(function.expressions()),
                    name + " returns " + Prose.count(results.size(), "value") + ", but this gives " + values.size());
        }
        checker.expectAll(
                        values,
                        results,
                        place -> (results.size() == 1 ? "the result" : "result " + place) + " of " + name)
                .forEach(graph::addResult);
        if (imports.stream()
                .anyMatch(global -> MessageGlobal.named(global.name()).isPresent())) {
            // Another rank may be waiting for what a call sends, even if nothing here uses its results.
            graph.keepCalls();
        }
        return graph.finish();
    }
}
