package ropewalk.viz.link;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ropewalk.nest.Reference;
import ropewalk.picture.Access;
import ropewalk.picture.Accesses;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.picture.Shipment;
import ropewalk.source.Span;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;

/** Finds what a selection leads to in a nest's pictures and in its source. Slow enough for a background thread. */
public final class Counterparts {
    private static final int MOST_NAMED = 5;

    private final NestPicture picture;
    private final Accesses accesses;
    private final Map<Subject, Emphasis> marks = new HashMap<>();
    private final Set<Span> spans = new LinkedHashSet<>();

    private Counterparts(NestPicture picture) {
        this.picture = picture;
        accesses = new Accesses(picture);
    }

    public static Highlights of(Subject subject, NestPicture picture) {
        Counterparts found = new Counterparts(picture);
        String sentence = found.follow(subject);
        found.spans.forEach(span -> found.marks.put(new Subject.Code(span), Emphasis.PICKED));
        found.marks.put(subject, Emphasis.PICKED);
        return new Highlights(found.marks, List.copyOf(found.spans), sentence);
    }

    private String follow(Subject subject) {
        spans.addAll(Highlights.of(subject).spans());
        if (subject instanceof Subject.Code code) {
            return picture.nest().references().stream()
                    .filter(reference -> reference.span().equals(code.span()))
                    .map(this::reference)
                    .distinct()
                    .collect(Collectors.joining(" "));
        } else if (subject instanceof Subject.Iteration iteration) {
            return iteration(iteration.at());
        } else if (subject instanceof Subject.Element element) {
            return picture.arrays().stream()
                    .filter(array -> array.title().equals(element.array())
                            && array.shape().rank() == element.at().size())
                    .map(array -> element(array, element.at()))
                    .collect(Collectors.joining(" "));
        } else if (subject instanceof Subject.Rank rank) {
            return rank(rank.rank());
        } else if (subject instanceof Subject.Messages pair) {
            return messages(pair.from(), pair.to(), span -> true);
        }
        return subject instanceof Subject.Message one ? messages(one.from(), one.to(), one.causes()::contains) : "";
    }

    private String reference(Reference reference) {
        accesses.footprint(reference).forEach(at -> marks.put(element(reference, at), Emphasis.REGION));
        List<Shipment> needed = picture.shipments().stream()
                .filter(shipment -> serves(shipment, reference)
                        && !accesses.crossing(reference, shipment.from(), shipment.to())
                                .isEmpty())
                .toList();
        needed.forEach(shipment -> marks.put(new Subject.Messages(shipment.from(), shipment.to()), Emphasis.PICKED));
        return reference.text() + (reference.obstacle().isPresent() ? " may read" : " reads")
                + " " + outlined() + ", and needs "
                + (needed.isEmpty() ? "no message" : Quantities.count(needed.size(), "message")) + ".";
    }

    private String iteration(List<Long> at) {
        List<Access> touched = accesses.ofIteration(at);
        if (touched.isEmpty()) {
            return "";
        }
        int runner = picture.runnerOf(at);
        marks.put(new Subject.Rank(runner), Emphasis.PICKED);
        touched.forEach(access -> mark(new Subject.Element(access.array().title(), access.element()), access));
        return "Iteration " + tuple(at) + " runs on " + rankName(runner) + "."
                + clause(
                        " It reads ",
                        touched,
                        false,
                        access -> name(access.array(), access.element())
                                + (access.crossesRanks()
                                        ? " (from " + rankName(access.array().ownerOf(access.element())) + ")"
                                        : ""))
                + clause(" It writes ", touched, true, access -> name(access.array(), access.element()));
    }

    private String element(ArrayPicture array, List<Long> at) {
        List<Access> touches = accesses.ofElement(array, at);
        int owner = array.ownerOf(at);
        marks.put(new Subject.Rank(owner), Emphasis.PICKED);
        touches.forEach(access -> mark(new Subject.Iteration(access.iteration()), access));
        return name(array, at) + " is on " + rankName(owner) + "."
                + (touches.isEmpty() ? " No iteration touches it." : "")
                + clause(
                        " It is read by ",
                        touches,
                        false,
                        access -> tuple(access.iteration())
                                + (access.crossesRanks()
                                        ? " (on " + rankName(picture.runnerOf(access.iteration())) + ")"
                                        : ""))
                + clause(" It is written by ", touches, true, access -> tuple(access.iteration()));
    }

    private String rank(int rank) {
        long sent = 0;
        long received = 0;
        for (Shipment shipment : picture.shipments()) {
            if (shipment.from() == rank || shipment.to() == rank) {
                marks.put(new Subject.Messages(shipment.from(), shipment.to()), Emphasis.PICKED);
                sent += shipment.from() == rank ? shipment.bytes() : 0;
                received += shipment.to() == rank ? shipment.bytes() : 0;
            }
        }
        return "Rank " + rank + " sends " + Quantities.count(sent, "byte") + " of arrays for this nest, and receives "
                + Quantities.count(received) + ".";
    }

    private String messages(int from, int to, Predicate<Span> wanted) {
        List<Shipment> sent = picture.shipments().stream()
                .filter(shipment -> shipment.from() == from && shipment.to() == to)
                .toList();
        List.of(new Subject.Messages(from, to), new Subject.Rank(from), new Subject.Rank(to))
                .forEach(subject -> marks.put(subject, Emphasis.PICKED));
        Set<String> readers = new LinkedHashSet<>();
        for (Reference reference : picture.nest().references()) {
            if (wanted.test(reference.span()) && sent.stream().anyMatch(shipment -> serves(shipment, reference))) {
                for (List<Long> at : accesses.crossing(reference, from, to)) {
                    marks.put(element(reference, at), Emphasis.REGION);
                    spans.add(reference.span());
                    readers.add(reference.text());
                }
            }
        }
        if (!readers.isEmpty()) {
            return "Rank " + from + " sends " + outlined() + " to rank " + to + ", for " + listed(List.copyOf(readers))
                    + ".";
        }
        if (sent.isEmpty() || !spans.isEmpty() || !wanted.test(picture.nest().span())) {
            return "";
        }
        spans.add(picture.nest().span());
        return sent.get(0).transfer().purpose();
    }

    private String outlined() {
        int count = Collections.frequency(marks.values(), Emphasis.REGION);
        return (count < Accesses.MOST ? "" : "at least ") + Quantities.count(count, "element");
    }

    private static boolean serves(Shipment shipment, Reference reference) {
        return shipment.transfer().reduction() == null
                && shipment.transfer().array().equals(reference.array());
    }

    private void mark(Subject counterpart, Access access) {
        marks.put(counterpart, access.isWrite() ? Emphasis.WRITTEN : Emphasis.READ);
        Optional.ofNullable(access.reference()).ifPresent(reference -> spans.add(reference.span()));
    }

    private Subject element(Reference reference, List<Long> at) {
        return new Subject.Element(new ArrayPicture(picture, reference.array(), reference.shape()).title(), at);
    }

    private static String clause(String start, List<Access> accesses, boolean writes, Function<Access, String> name) {
        List<String> names = accesses.stream()
                .filter(access -> access.isWrite() == writes)
                .map(name)
                .distinct()
                .toList();
        return names.isEmpty() ? "" : start + listed(names) + ".";
    }

    private static String listed(List<String> names) {
        int named = Math.min(MOST_NAMED, names.size() - 1);
        int rest = names.size() - named;
        return (named == 0 ? "" : String.join(", ", names.subList(0, named)) + " and ")
                + (rest == 1 ? names.get(named) : Quantities.count(rest) + " more");
    }

    private static String name(ArrayPicture array, List<Long> at) {
        return array.name() + at.stream().map(Quantities::signed).collect(Collectors.joining(",", "[", "]"));
    }

    private static String tuple(List<Long> at) {
        return at.stream().map(Quantities::signed).collect(Collectors.joining(",", "(", ")"));
    }

    private static String rankName(int rank) {
        return rank == NestPicture.EVERY_RANK ? "every rank" : "rank " + rank;
    }
}
