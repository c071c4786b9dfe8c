package ropewalk.sisal.translate;

import java.util.List;
import ropewalk.source.Diagnostic;
import ropewalk.types.Type;

/** What checking a file tells an editor, whether or not the file has errors. */
public final class CheckedFile {
    private final Checker checker;

    CheckedFile(Checker checker) {
        this.checker = checker;
        if (errors().isEmpty()) {
            names().joinEquivalentStructures();
        }
    }

    public NameLog names() {
        return checker.log();
    }

    /** The errors of names and types, in order. */
    public List<Diagnostic> errors() {
        return checker.errors();
    }

    /** A type as messages give it, with records and unions by their names. */
    public String describe(Type type) {
        return checker.describe(type);
    }

    /** Likewise, but with the outermost record or union written out. */
    public String spellOut(Type type) {
        return checker.spellOut(type);
    }
}
