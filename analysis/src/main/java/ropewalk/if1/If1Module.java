package ropewalk.if1;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * The functions of one file, or of several files linked together.
 *
 * @param entryPragma the function that {@code %$entry=} names
 */
public record If1Module(
        List<If1Function> functions,
        List<Import> imports,
        @Nullable String entryPragma) {
    /**
     * A function that is declared {@code global} and defined elsewhere.
     *
     * @param foreign whether {@code %$c=} names it
     */
    public record Import(String name, Type.Signature signature, boolean foreign, Span span) {}

    /** The C function of this name, in a linked module. */
    public Optional<Import> foreign(String name) {
        return imports.stream()
                .filter(imported -> imported.foreign() && imported.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Whether this linked module calls {@code sm_} globals, and so is an SPMD program as it stands. */
    public boolean isSpmd() {
        return imports.stream()
                .anyMatch(imported -> MessageGlobal.named(imported.name()).isPresent());
    }

    /** Finds a function by name, ignoring case as SISAL does. */
    public Optional<If1Function> function(String name) {
        return functions.stream()
                .filter(function -> function.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
