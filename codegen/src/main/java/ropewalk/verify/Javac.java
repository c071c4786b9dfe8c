package ropewalk.verify;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import ropewalk.runtime.SpmdProgram;

/** Compiles generated Java in memory, against the support library. */
public final class Javac {
    /** Indified concatenation would slow every start-up. */
    public static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-XDstringConcat=inline");

    /** There is no compiler, or it refused the code. */
    public static final class Failure extends RuntimeException {
        Failure(String message) {
            super(message);
        }
    }

    private Javac() {}

    /** The jar or folder that a class was loaded from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The class files, by binary name. */
    public static Map<String, byte[]> compile(List<JavaSource> sources, List<Path> libraries) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new Failure("running a program needs a JDK, and the Java at " + System.getProperty("java.home")
                    + " has no compiler");
        }
        Map<String, byte[]> classes = new HashMap<>();
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            files.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    Stream.concat(Stream.of(locationOf(SpmdProgram.class)), libraries.stream())
                            .toList());
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            List<JavaFileObject> units = sources.stream().map(Javac::source).toList();
            if (!compiler.getTask(messages, collecting(files, classes), null, OPTIONS, null, units)
                    .call()) {
                throw new Failure("the Java compiler refused the generated code:\n"
                        + messages.toString().strip());
            }
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JavaFileObject source(JavaSource program) {
        return new SimpleJavaFileObject(uri(program.className(), ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return program.text();
            }
        };
    }

    private static JavaFileManager collecting(StandardJavaFileManager files, Map<String, byte[]> classes) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(uri(name, kind.extension), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }

    private static URI uri(String className, String extension) {
        return URI.create("memory:/" + className.replace('.', '/') + extension);
    }
}
