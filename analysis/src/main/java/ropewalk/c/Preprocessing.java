package ropewalk.c;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a C compiler's {@code -I} and {@code -D} options say.
 *
 * @param defines each macro's replacement, which is {@code 1} for a bare {@code -DNAME}
 */
public record Preprocessing(List<Path> includes, Map<String, String> defines) {
    public static final Preprocessing NONE = new Preprocessing(List.of(), Map.of());

    public Preprocessing {
        includes = List.copyOf(includes);
        defines = Map.copyOf(defines);
    }
}
