package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.CompoundDraft;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ArmContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.IsContext;
import ropewalk.sisal.syntax.SisalParser.TagcaseContext;
import ropewalk.sisal.syntax.SisalParser.UnionBuildContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds unions, tests their tags and takes them apart. */
final class Unions {
    private static final int NO_ARM = -1;

    private final Scope scope;
    private final Checker checker;
    private final GraphDraft graph;
    private final Span span;

    Unions(Scope scope, ExpressionContext whole) {
        this.scope = scope;
        this.checker = scope.checker();
        this.graph = scope.graph();
        this.span = checker.span(whole);
    }

    Value build(UnionBuildContext build) {
        Optional<Value> given = Checker.attempt(
                () -> build.expression() == null ? Constants.nil(span) : scope.value(build.expression()));
        Name typeName = checker.name(build.typeName);
        Type type = scope.declarations().types().named(typeName);
        if (!(type instanceof Type.UnionOf union)) {
            throw checker.refuse(typeName.span(), typeName + " is " + checker.describe(type) + ", not a union type");
        }
        Name tag = checker.name(build.tag);
        int place = Types.placeOf(tag, type, checker);
        Type payload = union.tags().get(place).type();
        if (build.expression() == null && !payload.equals(Type.Scalar.NULL)) {
            throw checker.refuse(tag.span(), "the tag " + tag + " needs a value of type " + checker.describe(payload));
        }
        Value value = checker.expect(given.orElseThrow(Abandoned::new), payload, "the value of the tag " + tag);
        return graph.output(graph.add(Opcode.R_BUILD, span, Map.of(place + 1, value)), 1, type, span);
    }

    Value test(IsContext test) {
        if (test.ERROR() != null) {
            Value value = scope.value(test.expression());
            return graph.node(Opcode.IS_ERROR, BOOLEAN, span, Constants.error(value.type(), span), value);
        }
        Value union = union(test.expression(), "the operand of 'is'");
        int place = Types.placeOf(checker.name(test.tag), union.type(), checker);
        CompoundDraft tagCase = new CompoundDraft(CompoundKind.TAG_CASE, span, union);
        for (String answer : List.of("false", "true", "error")) {
            tagCase.addSubgraph().addResult(Value.literal(answer, BOOLEAN, span));
        }
        tagCase.assignArms(IntStream.range(0, Types.fields(union.type()).size())
                .mapToObj(tag -> tag == place ? 1 : 0)
                .toList());
        return graph.output(graph.add(tagCase), 1, BOOLEAN, span);
    }

    private Value union(ExpressionContext expression, String role) {
        Value value = scope.value(expression);
        if (!(value.type() instanceof Type.UnionOf)) {
            throw checker.mismatch(value, "a union", role);
        }
        return value;
    }

    List<Value> tagcase(TagcaseContext tagcase) {
        Value union = union(tagcase.expression(), "the value after 'tagcase'");
        List<Type.Field> tags = Types.fields(union.type());
        CompoundDraft compound = new CompoundDraft(CompoundKind.TAG_CASE, span, union);
        List<Integer> armOfTag = new ArrayList<>(Collections.nCopies(tags.size(), NO_ARM));
        List<Supplier<List<Value>>> arms = new ArrayList<>();
        Optional<Name> bound = Optional.ofNullable(tagcase.NAME()).map(checker::name);
        boolean tagsAreRight = true;
        for (ArmContext arm : tagcase.arm()) {
            Scope inner = scope.inner(compound.addSubgraph());
            Optional<Type> payload = Checker.attempt(() -> claim(arm, arms.size(), union.type(), armOfTag));
            tagsAreRight &= payload.isPresent();
            bound.ifPresent(name -> payload.ifPresentOrElse(
                    type -> inner.define(name, inner.graph().input(1, type, name.span())),
                    () -> inner.bindFaulty(name)));
            arms.add(() -> Choices.arm(inner, arm.expressions()));
        }
        if (tagcase.otherwise() != null) {
            Scope inner = scope.inner(compound.addSubgraph());
            bound.ifPresent(name -> inner.bind(
                    name, scope.refusal(use -> use + " has no value after 'otherwise', where the tag is not known")));
            Collections.replaceAll(armOfTag, NO_ARM, arms.size());
            arms.add(() -> Choices.arm(inner, tagcase.otherwise().expressions()));
        } else if (tagsAreRight && armOfTag.contains(NO_ARM)) {
            checker.report(
                    span,
                    "the tag '" + tags.get(armOfTag.indexOf(NO_ARM)).name()
                            + "' has no arm, and there is no 'otherwise'");
        }
        List<Type> types = Choices.commonTypes(Checker.each(arms, Supplier::get), "tagcase", checker);
        compound.assignArms(armOfTag);
        return graph.outputs(graph.add(compound), types, span);
    }

    /** Assigns an arm to the tags that it lists, and gives their one type. */
    private Type claim(ArmContext arm, int index, Type union, List<Integer> armOfTag) {
        List<Name> names = checker.names(arm.names());
        List<Type> types = Checker.each(names, name -> {
            int place = Types.placeOf(name, union, checker);
            if (armOfTag.set(place, index) != NO_ARM) {
                throw checker.refuse(name.span(), "the tag " + name + " already has an arm");
            }
            return Types.fields(union).get(place).type();
        });
        for (int i = 1; i < types.size(); i++) {
            if (!equivalent(types.get(0), types.get(i))) {
                throw checker.refuse(
                        names.get(i).span(),
                        "tags that share an arm must have one type, but " + names.get(0)
                                + " is " + checker.describe(types.get(0)) + " and " + names.get(i) + " is "
                                + checker.describe(types.get(i)));
            }
        }
        return types.get(0);
    }
}
