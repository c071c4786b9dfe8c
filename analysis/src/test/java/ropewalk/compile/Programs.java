package ropewalk.compile;

import java.util.List;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Compilations for tests. */
public final class Programs {
    private Programs() {}

    public static Compilation of(String source) {
        return new Compilation(List.of(new Source("test.sis", source)), Settings.DEFAULT);
    }

    public static Compilation thesis(String name) {
        return of(Repository.read(Repository.path("sample-programs/thesis/" + name + ".sis")));
    }

    /** A main with the integers n and m, the vectors v and w and the grid g, whose body gives {@code results}. */
    public static Compilation main(String results, String body) {
        return of(mainText(results, body));
    }

    public static String mainText(String results, String body) {
        return """
                define main
                type V = array[integer]; type G = array[V];
                function main(n, m: integer; v, w: V; g: G returns %s)
                %s
                end function
                """.formatted(results, body);
    }
}
