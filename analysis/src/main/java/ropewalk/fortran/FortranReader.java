package ropewalk.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Lines;
import ropewalk.fortran.syntax.ProgramUnit;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * Reads a Fortran file, in the source form that its extension says. All declarations are read before any statement,
 * since a call needs its callee's, and a common block those of every unit.
 */
public final class FortranReader {
    private final Variables variables = new Variables();
    private final List<Scope> scopes = new ArrayList<>();
    private final Map<String, Scope> modules = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final List<Statement> statements;
    private final Unit unit;

    private FortranReader(Source source) {
        Lines lines = new Lines(source);
        for (Diagnostic problem : lines.problems()) {
            if (problem.isError()) {
                throw new CompileError(List.of(problem));
            }
        }
        statements = Statement.of(lines);
        List<ProgramUnit> units = ProgramUnit.of(statements);
        for (ProgramUnit each : units) {
            if (each.kind() != Keyword.BLOCK_DATA && !taken.add(each.name())) {
                throw new CompileError(each.span(), "the file already has a unit named " + each.name());
            }
        }
        units.forEach(each -> declare(each, null));
        scopes.forEach(this::evaluateConstants);
        CommonBlocks.unify(scopes, variables);
        scopes.forEach(scope -> Initialisers.apply(variables, scope));
        List<Procedure> procedures = procedures();
        unit = new Unit(
                source, procedures, variables.declarations(), variables.common(), List.copyOf(lines.problems()));
    }

    /** Throws a {@link CompileError} at the first error. */
    public static Unit read(Source source) {
        return new FortranReader(source).unit;
    }

    public static Outline outline(Source source) {
        FortranReader reader = new FortranReader(source);
        return new Outline(
                reader.unit,
                reader.statements,
                reader.scopes.stream()
                        .filter(FortranReader::runs)
                        .collect(Collectors.toMap(
                                scope -> scope.name,
                                scope -> Vocabulary.of(scope, reader.variables, own -> own)
                                        .names())),
                reader.scopes.stream()
                        .filter(scope -> scope.has(Keyword.PURE) || scope.has(Keyword.ELEMENTAL))
                        .map(scope -> scope.name)
                        .collect(Collectors.toSet()),
                reader.scopes.stream()
                        .flatMap(scope -> scope.own.values().stream())
                        .flatMap(Entity::referred)
                        .flatMap(entity -> reader.variables.variableIfUsed(entity).stream())
                        .collect(Collectors.toSet()));
    }

    /** For one of the procedures that reading the file gives. */
    public static Linkage linkage(Source source, String procedure) {
        FortranReader reader = new FortranReader(source);
        Scope scope = reader.scopeOf(procedure);
        return new Linkage(
                scope.unit.name(),
                Optional.ofNullable(scope.host).map(host -> host.unit.name()),
                scope.dummies.size(),
                IntStream.range(0, scope.dummies.size())
                        .filter(k -> !reader.variables
                                .layoutOfUsed(scope.dummies.get(k))
                                .descriptor()
                                .isEmpty())
                        .boxed()
                        .collect(Collectors.toSet()));
    }

    /** For a procedure of a unit that {@link #read} gave, in terms of that unit's variables. */
    public static Vocabulary vocabulary(Unit unit, Procedure procedure) {
        FortranReader reader = new FortranReader(unit.source());
        // Two readings of one text declare their variables in the same order.
        Iterator<Variable> given = unit.declarations().keySet().iterator();
        Map<Variable, Variable> twins = new HashMap<>();
        reader.unit.declarations().keySet().forEach(own -> twins.put(own, given.next()));
        return Vocabulary.of(reader.scopeOf(procedure.name()), reader.variables, own -> twins.getOrDefault(own, own));
    }

    private Scope scopeOf(String procedure) {
        return scopes.stream()
                .filter(scope -> scope.name.equals(procedure))
                .findFirst()
                .orElseThrow();
    }

    private static boolean runs(Scope scope) {
        return scope.unit.kind() != Keyword.MODULE && scope.unit.kind() != Keyword.BLOCK_DATA;
    }

    private Scope declare(ProgramUnit each, @Nullable Scope host) {
        String name = each.name();
        while (host != null && !taken.add(name)) {
            name = host.name + "_" + name;
        }
        Scope scope = new Scope(each, host, name);
        scopes.add(scope);
        Specifications.read(scope, modules);
        if (!runs(scope) && !scope.executable.isEmpty()) {
            throw scope.executable.get(0).error("expected a declaration here");
        }
        for (ProgramUnit inner : each.contained()) {
            Scope contained = declare(inner, scope);
            scope.declare(new Term.Name(inner.name(), inner.span())).procedure = contained;
            inner.statements().stream()
                    .flatMap(statement -> statement.operands().stream())
                    .flatMap(text -> Terms.mentions(text).stream())
                    .map(mention -> mention.name().name())
                    .filter(used -> !contained.own.containsKey(used) && !contained.imported.containsKey(used))
                    .forEach(scope.captured::add);
        }
        if (each.kind() == Keyword.MODULE) {
            modules.put(name, scope);
        } else if (host == null && each.header() != null) {
            variables.externals.put(name, scope);
        }
        return scope;
    }

    /** In order, so that a long chain of constants needs no deep recursion. */
    private void evaluateConstants(Scope scope) {
        for (Entity entity : List.copyOf(scope.own.values())) {
            try {
                if (entity.isConstant()) {
                    variables.constant(entity);
                }
            } catch (Unanalysable cause) {
                entity.obstruct("depends on " + cause.phrase());
            }
        }
    }

    /** Locals are declared last, since a later unit may be the first to use one. */
    private List<Procedure> procedures() {
        record Draft(Scope scope, List<Variable> parameters, List<Step> body, Set<Entity> declaredLate) {}
        List<Draft> drafts = new ArrayList<>();
        for (Scope scope : scopes) {
            if (runs(scope)) {
                Blocks blocks = new Blocks(new Expressions(variables, scope, true));
                drafts.add(new Draft(scope, parameters(scope), blocks.body(), blocks.actions.assignments.declaredLate));
            }
        }
        List<Procedure> procedures = new ArrayList<>();
        for (Draft draft : drafts) {
            Scope scope = draft.scope();
            List<Step> body = new ArrayList<>(scope.entry);
            scope.own
                    .values()
                    .forEach(entity -> declareLocal(entity, draft.declaredLate().contains(entity), body));
            body.addAll(draft.body());
            procedures.add(new Procedure(
                    scope.name,
                    draft.parameters(),
                    scope.result == null
                            ? null
                            : variables.layoutOfUsed(scope.result).storage(),
                    List.copyOf(body),
                    scope.unit.kind() == Keyword.PROGRAM,
                    isExported(scope),
                    scope.unit.span()));
        }
        return List.copyOf(procedures);
    }

    private static boolean isExported(Scope scope) {
        return scope.host == null || (!runs(scope.host) && Imports.isPublic(scope.host, scope.unit.name()));
    }

    private List<Variable> parameters(Scope scope) {
        List<Variable> parameters = new ArrayList<>();
        scope.dummies.forEach(dummy -> parameters.add(variables.variable(dummy)));
        scope.dummies.forEach(
                dummy -> parameters.addAll(variables.layoutOfUsed(dummy).descriptor()));
        return List.copyOf(parameters);
    }

    private void declareLocal(Entity entity, boolean late, List<Step> body) {
        variables
                .variableIfUsed(entity)
                .filter(used -> variables.scopeOf(entity) == Declaration.Scope.LOCAL)
                .ifPresent(variable -> {
                    for (Variable part : variables.layoutOfUsed(entity).descriptor()) {
                        body.add(new Step.Declare(part, entity.span));
                        body.add(new Step.Assign(part, Expr.Constant.of(0), entity.span));
                    }
                    if (!late) {
                        body.add(new Step.Declare(variable, entity.span));
                    }
                });
    }
}
