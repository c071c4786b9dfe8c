package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.if1.If1Module;
import ropewalk.if1.text.If1Reader;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.ProgramFault;
import ropewalk.interpret.Value;
import ropewalk.lower.Lowering;
import ropewalk.optimise.Optimiser;
import ropewalk.runtime.Fault;
import ropewalk.runtime.Meter;
import ropewalk.runtime.Signature;
import ropewalk.runtime.SpmdProgram;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;
import ropewalk.verify.Conversion;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Javac;
import ropewalk.verify.Reference;

/** A program under test: its graph for the interpreter, and the class generated from it. */
record Subject(
        Source source,
        If1Module module,
        GeneratedProgram generated,
        Class<? extends SpmdProgram> type,
        ByteBuffer classFile) {
    /** How much is done to a program on its way to Java. The interpreter always runs it as it was written. */
    enum Effort {
        PLAIN,
        LOOPS,
        GRAPH_AND_LOOPS
    }

    /** Compiles many programs in one call of javac. */
    static List<Subject> compile(List<Source> sources, Effort effort) {
        List<If1Module> modules = sources.stream().map(Subject::module).toList();
        List<GeneratedProgram> programs = new ArrayList<>();
        List<JavaSource> units = new ArrayList<>();
        for (int k = 0; k < sources.size(); k++) {
            GeneratedProgram program = generate(sources.get(k), modules.get(k), effort);
            programs.add(program);
            units.add(new JavaSource("p" + k + "." + program.className(), "package p" + k + "; " + program.text()));
        }
        Map<String, byte[]> classes = Javac.compile(units, List.of());
        Loader loader = new Loader();
        return IntStream.range(0, sources.size())
                .mapToObj(k -> {
                    byte[] bytes = classes.get(units.get(k).className());
                    return new Subject(
                            sources.get(k),
                            modules.get(k),
                            programs.get(k),
                            loader.define(bytes),
                            ByteBuffer.wrap(bytes));
                })
                .toList();
    }

    static Subject of(String sisal) {
        return compile(List.of(new Source("test.sis", sisal)), Effort.LOOPS).get(0);
    }

    static If1Module module(Source source) {
        return source.name().endsWith(".if1") ? If1Reader.read(source) : SisalFrontEnd.compile(source);
    }

    static GeneratedProgram generate(Source source, If1Module module, Effort effort) {
        try {
            If1Module graph = effort == Effort.GRAPH_AND_LOOPS ? Optimiser.optimise(module, "main", true) : module;
            return JavaTarget.generate(
                    Lowering.lower(graph, "main"), new Options(effort == Effort.PLAIN, source.name()));
        } catch (RuntimeException e) {
            throw new AssertionError("no code for " + source.name() + "\n" + source.text(), e);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(SpmdProgram.class.getClassLoader());
        }

        Class<? extends SpmdProgram> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length).asSubclass(SpmdProgram.class);
        }
    }

    Signature signature() {
        return Reference.signature(module, "main");
    }

    Meter<List<Value>> run(String fibre) {
        Meter<List<Value>> meter = Meter.run(
                type,
                fibre,
                results -> Conversion.toInterpreter(results, signature().results()));
        assertThat(meter.leakedBytes())
                .as(() -> "bytes leaked by " + describe(fibre))
                .isZero();
        return meter;
    }

    /** The results, or the message of the fault. */
    Object outcome(String fibre) {
        try {
            return run(fibre).results();
        } catch (Fault fault) {
            return fault.getMessage();
        } catch (RuntimeException e) {
            throw new AssertionError("a crash in " + describe(fibre), e);
        }
    }

    /** The interpreter's results, or the message of its fault. */
    Object expected(String fibre) {
        try {
            return Interpreter.run(module, "main", Reference.arguments(signature(), fibre));
        } catch (ProgramFault fault) {
            return fault.span().position() + ": error: " + fault.getMessage();
        }
    }

    void assertAgrees(String fibre) {
        assertThat(outcome(fibre)).as(() -> describe(fibre)).isEqualTo(expected(fibre));
    }

    /** For a program that may have several faults, of which dataflow does not say which comes first. */
    boolean assertAgreesOrBothFault(String fibre) {
        Object expected = expected(fibre);
        if (expected instanceof String) {
            assertThat(outcome(fibre)).as(() -> describe(fibre)).isInstanceOf(String.class);
        } else {
            assertThat(outcome(fibre)).as(() -> describe(fibre)).isEqualTo(expected);
        }
        return expected instanceof List;
    }

    String describe(String fibre) {
        return source.name() + " on " + fibre + "\n" + source.text() + "\n" + generated.text();
    }
}
