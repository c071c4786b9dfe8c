package ropewalk.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Damages a text in any language, as slips of the hand do. */
final class Mutator {
    private static final Pattern PIECE = Pattern.compile("\\w+|\\s+|.", Pattern.DOTALL);
    private static final int LONGEST_COPY = 20;
    private static final List<String> NUMBERS =
            List.of("0", "1", "2", "-1", "255", "65536", "2147483647", "2147483648", "9223372036854775807", "1e400");
    private static final List<String> ODDITIES = List.of(
            "#",
            "##",
            "\n#if ",
            "\n#endif\n",
            "\n#define ",
            "\n#undef ",
            "\n#include ",
            "\\\n",
            "&\n",
            "/*",
            "\"",
            "'",
            "\"error\"",
            "...",
            "typedef",
            "\r",
            "\uFEFF",
            "\u00a0",
            "\u00e9");

    private final Random random;

    Mutator(Random random) {
        this.random = random;
    }

    String damage(String sample) {
        String text = sample;
        for (int changes = 1 + random.nextInt(3); changes > 0 && !text.isEmpty(); changes--) {
            text = random.nextInt(6) == 0 ? inLines(text) : inPieces(text);
        }
        return text;
    }

    private String inLines(String text) {
        List<String> lines = new ArrayList<>(Arrays.asList(text.split("\n", -1)));
        int at = random.nextInt(lines.size());
        String line = lines.get(at);
        switch (random.nextInt(4)) {
            case 0 -> lines.remove(at);
            case 1 -> lines.add(random.nextInt(lines.size()), line);
            case 2 -> Collections.swap(lines, at, random.nextInt(lines.size()));
            default -> lines.set(at, line.substring(0, random.nextInt(line.length() + 1)));
        }
        return String.join("\n", lines);
    }

    private String inPieces(String text) {
        List<String> pieces = new ArrayList<>(
                PIECE.matcher(text).results().map(MatchResult::group).toList());
        int at = random.nextInt(pieces.size());
        int from = random.nextInt(pieces.size());
        switch (random.nextInt(12)) {
            case 0 -> pieces.remove(at);
            case 1 -> pieces.add(at, pieces.get(from));
            case 2 -> pieces.set(at, pieces.get(from));
            case 3 -> pieces.add(at, oneOf(ODDITIES));
            case 4 -> pieces.add(at, Character.toString(random.nextInt(random.nextBoolean() ? 128 : 0x1F700)));
            case 5 ->
                pieces.add(
                        at,
                        String.join(
                                "",
                                pieces.subList(from, Math.min(pieces.size(), from + random.nextInt(LONGEST_COPY)))));
            // Like for like mostly still parses, and so reaches the later stages.
            case 6, 7 -> pieces.set(placeOf(Character::isDigit, pieces), number());
            case 8 ->
                pieces.set(placeOf(Mutator::isOperator, pieces), pieces.get(placeOf(Mutator::isOperator, pieces)));
            default ->
                pieces.set(placeOf(Character::isLetter, pieces), pieces.get(placeOf(Character::isLetter, pieces)));
        }
        return String.join("", pieces);
    }

    private static boolean isOperator(int character) {
        return "+-*/%<>".indexOf(character) >= 0;
    }

    /** From 100 up lie the opcodes of IF1. */
    private String number() {
        return switch (random.nextInt(4)) {
            case 0 -> oneOf(NUMBERS);
            case 1 -> String.valueOf(100 + random.nextInt(56));
            default -> String.valueOf(random.nextInt(12));
        };
    }

    /** That of a piece which starts so, if there is one. */
    private int placeOf(IntPredicate start, List<String> pieces) {
        List<Integer> places = IntStream.range(0, pieces.size())
                .filter(place -> start.test(pieces.get(place).charAt(0)))
                .boxed()
                .toList();
        return places.isEmpty() ? random.nextInt(pieces.size()) : oneOf(places);
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
