package ropewalk.compile;

import java.util.Optional;
import ropewalk.c.CReader;
import ropewalk.c.CText;
import ropewalk.c.Preprocessing;
import ropewalk.fortran.FortranReader;
import ropewalk.looplanguage.LoopReader;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;

/** What a front end makes of one imperative file. */
public record Reading(Unit unit, Optional<CText> cText) {
    static Reading of(Source source, Preprocessing preprocessing) {
        return switch (source.language()) {
            case C -> {
                CText text = CReader.text(source, preprocessing);
                yield new Reading(text.unit(), Optional.of(text));
            }
            case FIXED_FORTRAN, FREE_FORTRAN -> new Reading(FortranReader.read(source), Optional.empty());
            case LOOP -> new Reading(LoopReader.read(source), Optional.empty());
            case SISAL, IF1 -> throw new IllegalArgumentException(source.name() + " is not imperative");
        };
    }
}
