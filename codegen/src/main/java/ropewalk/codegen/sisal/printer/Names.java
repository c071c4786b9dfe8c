package ropewalk.codegen.sisal.printer;

import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import ropewalk.sisal.SisalTokens;
import ropewalk.source.Lexeme;

/** One SISAL namespace. No name hides another, as OSC does not always allow that. */
public final class Names {
    private final Set<String> inUse = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Takes a name that is as near to the wanted one as keywords and clashes allow. */
    public String fresh(String wanted) {
        String letters = wanted.replaceAll("\\W+", "_").replaceAll("^_+|_$", "");
        String base = letters.matches("[A-Za-z].*") ? letters : "v" + letters;
        String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
        String name = base;
        for (int number = isPredefined(base) ? 1 : 2; isPredefined(name) || !inUse.add(name); number++) {
            name = base + separator + number;
        }
        return name;
    }

    /** Gives back, afterwards, the names that were taken while some text was made. */
    public String within(Supplier<String> text) {
        Set<String> before = Set.copyOf(inUse);
        String made = text.get();
        inUse.retainAll(before);
        return made;
    }

    private static boolean isPredefined(String name) {
        return SisalTokens.of(name + "(").get(0).kind() != Lexeme.Kind.NAME;
    }
}
