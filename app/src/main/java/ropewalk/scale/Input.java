package ropewalk.scale;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ropewalk.compile.Compiled;
import ropewalk.runtime.Array;
import ropewalk.runtime.ArrayFiles;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.FibreReader;
import ropewalk.runtime.FibreType.Part;
import ropewalk.runtime.Heap;
import ropewalk.runtime.NpyReader;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.Signature;
import ropewalk.verify.Reference;

/** What each run of a scaling run reads. */
public final class Input {
    private final byte[] fibre;
    private final String name;
    private final List<String> options;

    /**
     * The bytes are not copied.
     *
     * @param name what messages call the FIBRE
     * @param options any {@code --npy} options, word by word
     */
    public Input(byte[] fibre, String name, List<String> options) {
        this.fibre = fibre;
        this.name = name;
        this.options = List.copyOf(options);
    }

    public static Input of(String fibre) {
        return new Input(fibre.getBytes(StandardCharsets.UTF_8), "input", List.of());
    }

    public InputStream open() {
        return new ByteArrayInputStream(fibre);
    }

    public String name() {
        return name;
    }

    public List<String> options() {
        return options;
    }

    /** The sizes as the cost model takes them: the integer arguments, or failing those the longest array's length. */
    Map<String, Long> sizes(Compiled compilation) {
        Signature signature = Reference.signature(compilation);
        ArrayFiles files = ProgramOptions.parse(options).arrays();
        List<Part> inText = files.inText(signature).parameters();
        Object[] values = DeepStack.call(() -> FibreReader.read(open(), name, inText, new Heap()));
        Map<String, Long> sizes = new TreeMap<>();
        long longest = 1;
        for (int k = 0; k < values.length; k++) {
            if (values[k] instanceof Integer integer) {
                sizes.put(inText.get(k).name(), (long) integer);
            } else if (values[k] instanceof Array array) {
                longest = Math.max(longest, array.size());
            }
        }
        for (Part parameter : signature.parameters()) {
            longest = Math.max(
                    longest,
                    files.inputFor(parameter.name())
                            .map(file -> NpyReader.open(file, parameter.type())
                                    .shape()
                                    .get(0))
                            .orElse(1));
        }
        return sizes.isEmpty() ? Map.of("n", longest) : sizes;
    }
}
