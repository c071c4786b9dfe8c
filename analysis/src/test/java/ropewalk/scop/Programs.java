package ropewalk.scop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.fortran.FortranReader;
import ropewalk.looplanguage.LoopReader;
import ropewalk.procedure.Unit;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Reads the programs that the tests of regions and dependences are about. */
public final class Programs {
    private Programs() {}

    public static Unit c(String text) {
        return read(new Source("test.c", text));
    }

    public static Unit fortran(String text) {
        return read(new Source("test.f90", text));
    }

    public static Unit sample(String name) {
        return read(new Source(name, Repository.read(Repository.path("test-support/data/loops/" + name))));
    }

    public static Scop only(Unit unit) {
        List<Scop> scops = Scops.of(unit);
        assertThat(scops).extracting(Scop::id).hasSize(1);
        return scops.get(0);
    }

    private static Unit read(Source source) {
        return switch (Language.ofFile(source.name()).orElseThrow()) {
            case C -> CReader.read(source, Preprocessing.NONE);
            case LOOP -> LoopReader.read(source);
            default -> FortranReader.read(source);
        };
    }
}
