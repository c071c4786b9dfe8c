package ropewalk.verify;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import ropewalk.interpret.Value;
import ropewalk.runtime.Array;
import ropewalk.runtime.ArrayFiles;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Heap;
import ropewalk.runtime.NpyReader;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.runtime.Values;

/** Puts the values in .npy files back among those in FIBRE, so that a run which uses files can be judged. */
public final class FileValues {
    private FileValues() {}

    /** The interpreter's arguments. */
    public static List<Value> arguments(Signature signature, ArrayFiles files, InputStream fibre, String inputName) {
        Iterator<Value> inText =
                Reference.arguments(files.inText(signature), fibre, inputName).iterator();
        List<Value> arguments = new ArrayList<>();
        for (FibreType.Part parameter : signature.parameters()) {
            arguments.add(files.inputFor(parameter.name())
                    .map(file -> Conversion.toInterpreter(
                                    List.of(read(file, parameter.type())), List.of(parameter.type()))
                            .get(0))
                    .orElseGet(inText::next));
        }
        return arguments;
    }

    /**
     * A finished run with all its results, those in files read back.
     *
     * @param printing a run that printed them all. A file holds no lower bounds, so they are taken from this.
     */
    public static Outcome results(Outcome saving, ArrayFiles files, Outcome printing) {
        Iterator<Object> printed = saving.results().iterator();
        List<Object> results = new ArrayList<>(printing.results());
        for (int k = 0; k < results.size(); k++) {
            if (!files.saves(k + 1)) {
                results.set(k, printed.next());
            }
        }
        for (ArrayFiles.Output output : files.outputs()) {
            int k = output.position() - 1;
            FibreType type = printing.types().get(k);
            List<Integer> lows = lows((Array) results.get(k), type);
            results.set(k, read(new ArrayFiles.Input("result " + output.position(), output.file(), lows), type));
        }
        return Outcome.finished(results, printing.types(), saving.measurements());
    }

    private static List<Integer> lows(Array array, FibreType type) {
        List<Integer> lows = new ArrayList<>(List.of(array.low()));
        if (!type.element().isScalar()) {
            lows.addAll(lows(array.size() == 0 ? array : (Array) Values.element(array, 0), type.element()));
        }
        return lows;
    }

    private static Object read(ArrayFiles.Input file, FibreType type) {
        return NpyReader.open(file, type).whole(new Heap());
    }
}
