package ropewalk.verify;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import ropewalk.compile.Compiled;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.FibreReader;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Heap;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** The reference interpreter, from FIBRE to FIBRE. */
public final class Reference {
    private Reference() {}

    /**
     * What the program must print.
     *
     * @throws ropewalk.runtime.Fault if the input does not fit the entry's parameters
     * @throws ropewalk.interpret.ProgramFault if the program goes wrong
     */
    public static String run(If1Module module, String entry, String fibre) {
        Signature signature = signature(module, entry);
        List<Value> results = Interpreter.run(module, entry, arguments(signature, fibre));
        return Outcome.finished(Conversion.toRuntime(results, signature.results()), signature.results(), "")
                .output();
    }

    public static Signature signature(Compiled program) {
        return Signature.parse(SignatureText.of(program.inputNames(), program.signature()));
    }

    public static Signature signature(If1Module module, String entry) {
        If1Function function =
                module.function(entry).orElseThrow(() -> new CompileError(Span.NONE, "there is no function " + entry));
        return Signature.parse(SignatureText.of(function.parameterNames(), function.signature()));
    }

    /** Reads the interpreter's arguments. */
    public static List<Value> arguments(Signature signature, String fibre) {
        return arguments(signature, new ByteArrayInputStream(fibre.getBytes(StandardCharsets.UTF_8)), "input");
    }

    public static List<Value> arguments(Signature signature, InputStream fibre, String inputName) {
        Object[] values = DeepStack.call(() -> FibreReader.read(fibre, inputName, signature.parameters(), new Heap()));
        return Conversion.toInterpreter(
                List.of(values),
                signature.parameters().stream().map(FibreType.Part::type).toList());
    }
}
