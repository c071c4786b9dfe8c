package ropewalk.verify;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import ropewalk.runtime.EmbeddedEngine;
import ropewalk.runtime.Engine;
import ropewalk.runtime.Harness;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.SpmdProgram;
import ropewalk.runtime.Transport;

/** A generated program loaded into this JVM, to be run on the embedded engine any number of times. */
public final class InProcess {
    private final Class<? extends SpmdProgram> type;

    private InProcess(Class<? extends SpmdProgram> type) {
        this.type = type;
    }

    public static InProcess compile(JavaSource program) {
        return load(Javac.compile(List.of(program), List.of()), program.className());
    }

    /** Compiles many programs for little more than the cost of one. Their classes may share a name. */
    public static List<InProcess> compileAll(List<JavaSource> programs) {
        List<JavaSource> apart = new ArrayList<>();
        for (JavaSource program : programs) {
            String place = "program" + apart.size();
            apart.add(new JavaSource(place + "." + program.className(), "package " + place + "; " + program.text()));
        }
        Map<String, byte[]> classes = apart.isEmpty() ? Map.of() : Javac.compile(apart, List.of());
        return apart.stream().map(program -> load(classes, program.className())).toList();
    }

    private static InProcess load(Map<String, byte[]> classes, String className) {
        ClassLoader loader = new ClassLoader(SpmdProgram.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        try {
            return new InProcess(loader.loadClass(className).asSubclass(SpmdProgram.class));
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("no class " + className + " was compiled", e);
        }
    }

    public Outcome run(int ranks, String fibre) {
        return run(ranks, fibre, UnaryOperator.identity());
    }

    /** Runs with each rank's transport wrapped, so that its messages can be watched or disturbed. */
    public Outcome run(int ranks, String fibre, UnaryOperator<Transport> wrap) {
        return Harness.run(type, new Wrapped(new EmbeddedEngine(ranks), wrap), stream(fibre), "input");
    }

    /** Runs with tracing or .npy files. */
    public Outcome runWith(ProgramOptions options, int ranks, String fibre) {
        return Harness.run(type, new EmbeddedEngine(ranks), stream(fibre), "input", options);
    }

    static InputStream stream(String fibre) {
        return new ByteArrayInputStream(fibre.getBytes(StandardCharsets.UTF_8));
    }

    private record Wrapped(Engine engine, UnaryOperator<Transport> wrap) implements Engine {
        @Override
        public int size() {
            return engine.size();
        }

        @Override
        public Transport join(int rank) {
            return wrap.apply(engine.join(rank));
        }

        @Override
        public void leave(int rank) {
            engine.leave(rank);
        }
    }
}
