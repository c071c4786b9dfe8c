package ropewalk.export;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where and how an export builds and runs. The four commands and flags are split by {@link Words#split}.
 *
 * @param launcher what starts a C program's ranks; if it is {@code srun} with options, Java's too
 * @param compiler the C compiler
 * @param javaFlags options for each JVM
 * @param setup shell commands that run before anything else on each host, such as module loads
 * @param linkTimeout the seconds of silence after which a link counts as lost
 */
public record Site(
        Nodes nodes,
        String launcher,
        String compiler,
        String cFlags,
        String javaFlags,
        List<String> setup,
        int linkTimeout) {
    public static final Site HERE = on(Nodes.HERE);

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public Site {
        if (Words.split(launcher).isEmpty() || Words.split(compiler).isEmpty()) {
            throw new IllegalArgumentException("the launcher and the compiler must not be empty");
        }
        Stream.of(cFlags, javaFlags).forEach(Words::split);
        if (linkTimeout < 5 || linkTimeout > 86_400) {
            throw new IllegalArgumentException("link-timeout is from 5 to 86400 seconds, not " + linkTimeout);
        }
        setup = List.copyOf(setup);
    }

    /** The usual settings. */
    public static Site on(Nodes nodes) {
        return new Site(nodes, "mpirun", "mpicc", "", "", List.of(), 60);
    }
}
