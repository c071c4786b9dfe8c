package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.regions.Verdict;
import ropewalk.regions.Witness;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.source.Span;
import ropewalk.transform.Spot;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.viz.loops.InstanceLinks;

/** What a pick in an imperative program means, and what else stands for it. */
record RegionCounterparts(Judged judged, Optional<RegionPlan> region, Optional<RegionPicture> picture) {
    Highlights of(Subject subject) {
        if (subject instanceof Subject.Code code) {
            return ofSource(code.span());
        } else if (subject instanceof Tie tie) {
            Dependence dependence = tie.dependence();
            Witness witness = Witness.of(dependence);
            Map<Subject, Emphasis> marks = ends(witness);
            marks.put(subject, Emphasis.PICKED);
            return new Highlights(
                    marks,
                    List.of(dependence.to().span(), dependence.from().span()),
                    region.filter(shown -> shown.scop().instructions().contains(dependence.source()))
                            .map(shown -> "For example, " + witness.clause(shown.scop()) + ".")
                            .orElse(""));
        }
        return picture.map(shown -> InstanceLinks.of(subject, shown)).orElse(Highlights.of(subject));
    }

    private static Map<Subject, Emphasis> ends(Witness witness) {
        Dependence dependence = witness.dependence();
        Map<Subject, Emphasis> marks = new HashMap<>();
        marks.put(
                new InstanceFigure.Dot(new Instance(dependence.source(), witness.earlier())),
                dependence.from().writes() ? Emphasis.WRITTEN : Emphasis.READ);
        marks.put(
                new InstanceFigure.Dot(new Instance(dependence.sink(), witness.later())),
                dependence.to().writes() ? Emphasis.WRITTEN : Emphasis.READ);
        return marks;
    }

    private Highlights ofSource(Span span) {
        Map<Subject, Emphasis> marks = new HashMap<>(Map.of(new Subject.Code(span), Emphasis.PICKED));
        List<Span> spans = new ArrayList<>(List.of(span));
        judged.program().units().stream()
                .flatMap(unit -> Spot.all(unit).stream())
                .map(Spot::step)
                .filter(step ->
                        Judged.heading(step).contains(span) || step.span().equals(span))
                .forEach(step -> marks.put(new Subject.Code(step.span()), Emphasis.PICKED));
        Optional<Verdict> verdict = judged.verdictAt(
                        span.start() == span.end() ? span : new Span(span.source(), span.start(), span.start() + 1))
                .filter(found -> found.loop().span().start() == span.start());
        if (verdict.orElse(null) instanceof Verdict.Sequential sequential) {
            marks.putAll(ends(sequential.witness()));
            spans.add(sequential.witness().dependence().from().span());
            spans.add(sequential.witness().dependence().to().span());
        }
        Optional<Instruction> statement = region.stream()
                .flatMap(shown -> shown.scop().instructions().stream())
                .filter(instruction -> instruction.span().contains(span))
                .findFirst();
        statement.ifPresent(found -> marks.put(new Subject.Code(found.span()), Emphasis.PICKED));
        statement.ifPresent(
                found -> picture.filter(shown -> shown.scop().instructions().size() > 1).stream()
                        .flatMap(shown -> shown.instances().stream())
                        .filter(instance -> instance.instruction().span().equals(found.span()))
                        .forEach(instance -> marks.put(new InstanceFigure.Dot(instance), Emphasis.REGION)));
        String meaning = verdict.map(found -> found.message().replace('\n', ' '))
                .or(() -> statement.map(found -> describe(found, span)))
                .orElse(span.text().lines().findFirst().orElse(""));
        boolean transformed =
                judged.steps() > 0 && span.source().equals(judged.unit().source());
        return new Highlights(
                marks, spans, "Line " + span.line() + (transformed ? " of the transformed text: " : ": ") + meaning);
    }

    private static String describe(Instruction statement, Span span) {
        List<Access> picked = statement.accesses().stream()
                .filter(access -> access.span().equals(span))
                .toList();
        return statement.name()
                + Stream.of(false, true)
                        .map(writes -> (picked.isEmpty() ? statement.accesses() : picked)
                                .stream()
                                        .filter(access -> access.writes() == writes)
                                        .map(Access::text)
                                        .distinct()
                                        .collect(Collectors.joining(", ", writes ? " writes " : " reads ", "")))
                        .filter(clause -> !clause.endsWith(" "))
                        .collect(Collectors.joining(" and"))
                + ".";
    }
}
