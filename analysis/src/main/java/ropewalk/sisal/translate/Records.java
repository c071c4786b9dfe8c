package ropewalk.sisal.translate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.RecordBuildContext;
import ropewalk.sisal.syntax.SisalParser.ReplaceContext;
import ropewalk.sisal.syntax.SisalParser.SelectionContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds records, and reads and replaces their fields. */
final class Records {
    private final Scope scope;
    private final Checker checker;
    private final GraphDraft graph;
    private final Span span;

    Records(Scope scope, ExpressionContext whole) {
        this.scope = scope;
        this.checker = scope.checker();
        this.graph = scope.graph();
        this.span = checker.span(whole);
    }

    Value build(RecordBuildContext build) {
        List<Name> names =
                build.field().stream().map(field -> checker.name(field.NAME())).toList();
        if (build.NAME() != null) {
            // An editor wants the type's fields while their values are still missing.
            Checker.attempt(() -> scope.declarations().types().named(checker.name(build.NAME())))
                    .ifPresent(type -> names.forEach(name -> Types.offerFields(name, type, checker)));
        }
        List<Value> values = Checker.each(build.field(), field -> scope.value(field.expression()));
        Set<String> seen = new HashSet<>();
        List<Type.Field> fields = new ArrayList<>();
        for (Name name : names) {
            if (!seen.add(name.key())) {
                throw checker.refuse(name.span(), "the field " + name + " is given twice");
            }
            fields.add(checker.log()
                    .field(Symbol.Kind.FIELD, name, values.get(fields.size()).type()));
        }
        Type type = build.NAME() == null
                ? checker.log().structure(new Type.RecordOf(List.copyOf(fields)))
                : declaredType(checker.name(build.NAME()), names, values);
        return graph.node(Opcode.R_BUILD, type, span, values);
    }

    private Type declaredType(Name typeName, List<Name> names, List<Value> values) {
        Type type = scope.declarations().types().named(typeName);
        if (!(type instanceof Type.RecordOf record)) {
            throw checker.refuse(typeName.span(), typeName + " is " + checker.describe(type) + ", not a record type");
        }
        List<Type.Field> fields = record.fields();
        List<Integer> places = Checker.each(names, name -> Types.placeOf(name, type, checker));
        for (int place = 0; place < fields.size(); place++) {
            if (!places.contains(place)) {
                throw checker.refuse(
                        span, "the field '" + fields.get(place).name() + "' of " + typeName + " is missing");
            }
            if (places.get(place) != place) {
                throw checker.refuse(
                        names.get(place).span(),
                        "the fields of " + typeName + " must be given in their order: "
                                + fields.stream().map(Type.Field::name).collect(joining(", ")));
            }
        }
        checker.expectAll(
                values, fields.stream().map(Type.Field::type).toList(), place -> "the field " + names.get(place - 1));
        return type;
    }

    Value selection(SelectionContext selection) {
        Value record = scope.value(selection.expression());
        return field(record, placeOf(checker.name(selection.NAME()), record));
    }

    Value replace(ReplaceContext replace) {
        Optional<Value> original = Checker.attempt(() -> scope.value(replace.expression()));
        original.ifPresent(known -> replace.replacement()
                .forEach(replacement -> Types.offerFields(checker.name(replacement.NAME(0)), known.type(), checker)));
        List<Value> values = Checker.each(replace.replacement(), replacement -> scope.value(replacement.expression()));
        Value record = original.orElseThrow(Abandoned::new);
        for (int i = 0; i < values.size(); i++) {
            List<Name> path =
                    replace.replacement(i).NAME().stream().map(checker::name).toList();
            record = replace(record, path, values.get(i));
        }
        return record;
    }

    private Value replace(Value record, List<Name> path, Value value) {
        int place = placeOf(path.get(0), record);
        Value replacement = path.size() == 1
                ? checker.expect(value, Types.fields(record.type()).get(place).type(), "the field " + path.get(0))
                : replace(field(record, place), path.subList(1, path.size()), value);
        return graph.output(
                graph.add(Opcode.R_REPLACE, span, Map.of(1, record, place + 2, replacement)), 1, record.type(), span);
    }

    private Value field(Value record, int place) {
        int label = graph.add(Opcode.R_ELEMENTS, span, List.of(record));
        return graph.output(
                label, place + 1, Types.fields(record.type()).get(place).type(), span);
    }

    private int placeOf(Name field, Value record) {
        if (!(record.type() instanceof Type.RecordOf)) {
            throw checker.refuse(
                    field.span(),
                    "only a record has fields, but " + field + " is taken from " + checker.describe(record.type()));
        }
        return Types.placeOf(field, record.type(), checker);
    }
}
