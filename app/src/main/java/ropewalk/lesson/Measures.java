package ropewalk.lesson;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.align.Alignment;
import ropewalk.decompose.Need;
import ropewalk.decompose.Solution;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.picture.Point;
import ropewalk.source.Span;

/** Computes the figures that a lesson names, such as {@code F of a[j,i]} or {@code bytes with ranks: 16}. */
final class Measures {
    private static final Pattern FIGURE = Pattern.compile("(\\S+)(?:\\s+(?:of|on)\\s+(.+))?");
    private static final long MOST_POINTS = 1_000_000;
    private static final List<String> OF_NEST = List.of("bytes", "messages", "imbalance", "memory", "needs", "L", "C");
    private static final List<String> OF_PART = List.of("F", "f", "T", "t", "alignments", "D", "rank", "iterations");

    private final Scene scene;
    private final Nest nest;

    private Measures(Scene scene) {
        this.scene = scene;
        this.nest = scene.nest();
    }

    static boolean isFigure(String text) {
        String name = text.strip().split("\\s+", 2)[0];
        return OF_NEST.contains(name) || OF_PART.contains(name) || RegionMeasures.NAMES.contains(name);
    }

    static Value of(String figure, Scene scene, Span line) {
        String[] parts = figure.strip().split("\\s+with\\s+", 2);
        Scene asked = parts.length == 1 ? scene : Scenery.changed(scene, Entry.ofPhrase(parts[1], line));
        return Entry.blaming(
                line,
                () -> asked.isImperative()
                        ? new RegionMeasures(asked).measure(parts[0])
                        : new Measures(asked).measure(parts[0]));
    }

    private Value measure(String figure) {
        Matcher parts = FIGURE.matcher(figure);
        if (!parts.matches() || !(parts.group(2) == null ? OF_NEST : OF_PART).contains(parts.group(1))) {
            throw new IllegalArgumentException("'" + figure + "' is not a figure: use " + String.join(", ", OF_NEST)
                    + "; F, f, T, t or alignments of REFERENCE; D of ARRAY; rank of ITERATION; or iterations on RANK");
        }
        return parts.group(2) == null ? ofNest(parts.group(1)) : ofPart(parts.group(1), parts.group(2));
    }

    private Value ofNest(String name) {
        return switch (name) {
            case "bytes" -> Value.Amount.of(scene.cost().traffic().bytes());
            case "messages" -> Value.Amount.of(scene.cost().traffic().messages());
            case "imbalance" -> new Value.Amount(BigDecimal.valueOf(scene.cost().imbalance()));
            case "memory" -> Value.Amount.of(scene.cost().memoryBytes());
            case "needs" -> needs();
            case "L" -> new Value.Exact(nest.writeMatrix());
            default -> new Value.Exact(decomposition());
        };
    }

    private Value ofPart(String name, String part) {
        return switch (name) {
            case "F" -> new Value.Exact(nest.accessMatrix(affine(part)));
            case "f" -> tuple(nest.accessOffset(affine(part)));
            case "T" -> new Value.Aligning(aligned(part).matrix(), nest.accessMatrix(affine(part)), nest.writeMatrix());
            case "t" -> tuple(aligned(part).offset());
            case "alignments" ->
                new Value.Words(
                        Alignment.of(nest, Scene.referenceNamed(part, nest)) instanceof Alignment.Aligned found
                                ? found.family().rows() == 0 ? "one" : "many"
                                : "none");
            case "D" -> layout(part);
            case "rank" -> rankOf(part);
            default -> iterationsOn(part);
        };
    }

    private Matrix decomposition() {
        return scene.compilation().plan().matrixOf(nest);
    }

    private Value needs() {
        String needs = Solution.of(nest, decomposition()).needs().stream()
                .map(Need::toString)
                .collect(Collectors.joining(", "));
        return new Value.Words(needs.isEmpty() ? "nothing" : needs);
    }

    private Reference affine(String text) {
        Reference reference = Scene.referenceNamed(text, nest);
        if (reference.obstacle().isPresent()) {
            throw new IllegalArgumentException(
                    text + " has no F: " + reference.obstacle().get());
        }
        return reference;
    }

    private Alignment.Aligned aligned(String text) {
        if (Alignment.of(nest, affine(text)) instanceof Alignment.Aligned found) {
            return found;
        }
        throw new IllegalArgumentException("no T aligns " + text);
    }

    private static Value tuple(List<?> offsets) {
        String text = offsets.stream().map(Object::toString).collect(Collectors.joining(", "));
        if (text.codePoints().anyMatch(Character::isLetter)) {
            throw new IllegalArgumentException("the offset (" + text + ") is not made of numbers alone");
        }
        return Value.Tuple.parse(text);
    }

    private Value layout(String name) {
        ArrayPicture array = scene.picture().arrays().stream()
                .filter(one -> nest.nameOf(one.array()).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(nest.id() + " has no array " + name));
        return new Value.Exact(array.layout()
                .orElseThrow(() -> new IllegalArgumentException(name + " has no D, as every rank holds all of it"))
                .matrix());
    }

    private Value rankOf(String iteration) {
        long[] wanted = Value.Tuple.parse(iteration).row().numerators(0).stream()
                .mapToLong(Long::longValue)
                .toArray();
        return Value.Amount.of(iterations().stream()
                .filter(point -> Arrays.equals(point.coordinates(), wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(iteration + " is not an iteration of " + nest.id()))
                .rank());
    }

    private Value iterationsOn(String rank) {
        int ranks = scene.view().ranks();
        if (!rank.matches("[0-9]{1,4}") || Integer.parseInt(rank) >= ranks) {
            throw new IllegalArgumentException(
                    "the ranks are numbered from 0 to " + (ranks - 1) + ", not '" + rank + "'");
        }
        int wanted = Integer.parseInt(rank);
        return Value.Amount.of(
                iterations().stream().filter(point -> point.rank() == wanted).count());
    }

    private List<Point> iterations() {
        NestPicture picture = scene.picture();
        if (decomposition().isZero()) {
            throw new IllegalArgumentException(nest.id() + " is sequential here: give it a C");
        } else if (picture.iterationCount() > MOST_POINTS) {
            throw new IllegalArgumentException("there are too many iterations to list: use a smaller size");
        }
        return picture.iterations();
    }
}
