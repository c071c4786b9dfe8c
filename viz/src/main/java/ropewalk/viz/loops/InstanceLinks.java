package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.scop.Access;
import ropewalk.source.Span;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;

/** What one selection lights up among a region's instances and elements. */
public final class InstanceLinks {
    private InstanceLinks() {}

    /** For a dot, an element or a piece of the source. Slow enough for a background thread. */
    public static Highlights of(Subject picked, RegionPicture picture) {
        Map<Subject, Emphasis> marks = new HashMap<>();
        List<Span> spans = new ArrayList<>(Highlights.of(picked).spans());
        String sentence = "";
        if (picked instanceof InstanceFigure.Dot dot) {
            spans.add(dot.instance().instruction().span());
            picture.elementsOf(dot.instance())
                    .forEach((access, elements) ->
                            elements.forEach(element -> mark(marks, elementOf(access, element), access)));
            List<RegionPicture.Arrow> arrows = picture.arrows(RegionPicture.Basis.NEAREST);
            List<Instance> before = arrows.stream()
                    .filter(arrow -> arrow.to().equals(dot.instance()))
                    .map(RegionPicture.Arrow::from)
                    .distinct()
                    .toList();
            before.forEach(source -> marks.put(new InstanceFigure.Dot(source), Emphasis.READ));
            sentence =
                    dot.instance() + (before.isEmpty() ? " waits for nothing." : " waits for " + listed(before) + ".");
        } else if (picked instanceof Subject.Element element) {
            for (Instance instance : picture.instances()) {
                if (instance.instruction().accesses().stream()
                        .anyMatch(access -> access.array().name().equals(element.array()))) {
                    picture.elementsOf(instance).forEach((access, elements) -> {
                        if (access.array().name().equals(element.array()) && elements.contains(element.at())) {
                            mark(marks, new InstanceFigure.Dot(instance), access);
                            spans.add(access.span());
                        }
                    });
                }
            }
            sentence = element.array() + element.at() + " is touched by " + Quantities.count(marks.size(), "instance")
                    + ".";
        } else if (picked instanceof Subject.Code code) {
            picture.instances().stream()
                    .filter(instance ->
                            code.span().contains(instance.instruction().span())
                                    || instance.instruction().span().contains(code.span()))
                    .forEach(instance -> marks.put(new InstanceFigure.Dot(instance), Emphasis.READ));
        }
        marks.put(picked, Emphasis.PICKED);
        return new Highlights(marks, spans.stream().distinct().toList(), sentence);
    }

    private static Subject elementOf(Access access, List<Long> element) {
        return new Subject.Element(access.array().name(), element);
    }

    private static void mark(Map<Subject, Emphasis> marks, Subject subject, Access access) {
        marks.merge(
                subject,
                access.writes() ? Emphasis.WRITTEN : Emphasis.READ,
                (one, other) -> one.compareTo(other) > 0 ? one : other);
    }

    private static String listed(List<Instance> instances) {
        return instances.stream().limit(3).map(Instance::toString).collect(Collectors.joining(", "))
                + (instances.size() > 3 ? " and " + (instances.size() - 3) + " more" : "");
    }
}
