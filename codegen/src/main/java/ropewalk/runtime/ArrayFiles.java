package ropewalk.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.runtime.FibreType.Part;

/** The arguments that come from .npy files, and the results that go to them. The others are in FIBRE. */
public record ArrayFiles(List<Input> inputs, List<Output> outputs) {
    private static final Pattern INPUT = Pattern.compile("(?s)([^=]+)=(.+?)(?:@(-?\\d+(?:,-?\\d+)*))?");
    private static final Pattern OUTPUT = Pattern.compile("(?s)(\\d{1,9})=(.+)");

    /** An argument's file, with a lower bound for each dimension, or with none if all are 1. */
    public record Input(String name, String file, List<Integer> lows) {}

    /** A result's file. Its position is counted from 1. */
    public record Output(int position, String file) {}

    /** Takes the values of --npy and of --npy-out. Throws {@link IllegalArgumentException}, with a message for the user. */
    public static ArrayFiles parse(List<String> inputs, List<String> outputs) {
        return new ArrayFiles(
                inputs.stream().map(ArrayFiles::input).toList(),
                outputs.stream().map(ArrayFiles::output).toList());
    }

    private static Input input(String text) {
        Matcher parts = INPUT.matcher(text);
        require(parts.matches(), "--npy: '" + text + "' is not NAME=FILE[@LOW,...], as in a=grid.npy@0,0");
        String lows = parts.group(3);
        try {
            return new Input(
                    parts.group(1),
                    parts.group(2),
                    lows == null
                            ? List.of()
                            : Arrays.stream(lows.split(","))
                                    .map(Integer::valueOf)
                                    .toList());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("--npy: the lower bounds " + lows + " are not 32-bit integers", e);
        }
    }

    private static Output output(String text) {
        Matcher parts = OUTPUT.matcher(text);
        require(parts.matches(), "--npy-out: '" + text + "' is not K=FILE, as in 1=result.npy");
        return new Output(Integer.parseInt(parts.group(1)), parts.group(2));
    }

    public Optional<Input> inputFor(String parameter) {
        return inputs.stream()
                .filter(input -> input.name().equalsIgnoreCase(parameter))
                .findFirst();
    }

    public boolean saves(int position) {
        return outputs.stream().anyMatch(output -> output.position() == position);
    }

    /** What is left of a program's signature for FIBRE. */
    public Signature inText(Signature whole) {
        return new Signature(
                whole.parameters().stream()
                        .filter(parameter -> inputFor(parameter.name()).isEmpty())
                        .toList(),
                printed(whole.results()));
    }

    <T> List<T> printed(List<T> results) {
        return IntStream.range(0, results.size())
                .filter(k -> !saves(k + 1))
                .mapToObj(results::get)
                .toList();
    }

    /** These files, if they suit the program. Otherwise throws {@link IllegalArgumentException}, with a message for the user. */
    public ArrayFiles check(Signature signature) {
        List<String> named = new ArrayList<>();
        for (Input input : inputs) {
            Part parameter = signature.parameters().stream()
                    .filter(part -> part.name().equalsIgnoreCase(input.name()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "--npy: the program has no argument " + input.name() + "; it has " + names(signature)));
            int depth = checked(named, "--npy: " + parameter.name(), parameter.type());
            require(
                    input.lows().isEmpty() || input.lows().size() == depth,
                    "--npy: " + parameter.name() + " is an " + parameter.type() + ", so it takes " + depth
                            + (depth == 1 ? " lower bound" : " lower bounds") + ", not "
                            + input.lows().size());
        }
        int count = signature.results().size();
        for (Output output : outputs) {
            int position = output.position();
            require(
                    1 <= position && position <= count,
                    "--npy-out: there is no result " + position + "; the program has " + count + ", counted from 1");
            checked(named, "--npy-out: result " + position, signature.results().get(position - 1));
        }
        return this;
    }

    /** The number of dimensions of something that may be in a file. */
    private static int checked(List<String> named, String subject, FibreType type) {
        require(!named.contains(subject), subject + " is given two files");
        named.add(subject);
        return Dense.of(type)
                .orElseThrow(() -> new IllegalArgumentException(subject + " is of type " + type
                        + ", but a file holds an array of numbers, booleans or characters"))
                .depth();
    }

    private static String names(Signature signature) {
        return signature.parameters().isEmpty()
                ? "none"
                : signature.parameters().stream().map(Part::name).collect(Collectors.joining(", "));
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
