package ropewalk.c;

import java.util.List;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;

/** Reads small C programs for the tests. */
final class Snippets {
    private Snippets() {}

    static CText text(String program) {
        return CReader.text(new Source("test.c", program), Preprocessing.NONE);
    }

    static Unit unit(String program) {
        return text(program).unit();
    }

    static <T extends Step> List<T> steps(Unit unit, Class<T> kind) {
        return unit.procedures().stream()
                .flatMap(procedure -> Steps.all(procedure.body()))
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    static Declaration declaration(Unit unit, String name) {
        return unit.declarations().values().stream()
                .filter(declared -> declared.variable().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
