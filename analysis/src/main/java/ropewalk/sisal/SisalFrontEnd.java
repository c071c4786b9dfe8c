package ropewalk.sisal;

import ropewalk.if1.If1Module;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.sisal.translate.UnitTranslator;
import ropewalk.source.Source;

/** Turns one SISAL file into IF1. */
public final class SisalFrontEnd {
    private SisalFrontEnd() {}

    /**
     * Checks and translates a file. Nothing is merged or hoisted, but a definition that no result uses is left out.
     *
     * @throws ropewalk.source.CompileError with all syntax errors or, if there are none, all errors of names and types
     */
    public static If1Module compile(Source source) {
        return UnitTranslator.translate(ParsedFile.of(source));
    }
}
