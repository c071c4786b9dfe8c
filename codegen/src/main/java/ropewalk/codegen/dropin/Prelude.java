package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ropewalk.source.Source;

/** The helpers that the regions of one file have asked for, under a prefix that the file does not use. */
public final class Prelude {
    private final String prefix;
    private final Set<Helper> used = EnumSet.noneOf(Helper.class);

    public Prelude(Source source) {
        String text = source.text().toLowerCase(Locale.ROOT);
        String free = "rw_";
        for (int number = 2; text.contains(free); number++) {
            free = "rw" + number + "_";
        }
        prefix = free;
    }

    /** Its name in this file. */
    public String use(Helper helper) {
        used.add(helper);
        return prefixed(helper.identifier);
    }

    private String prefixed(String text) {
        return text.replace("rw_", prefix).replace("RW_", prefix.toUpperCase(Locale.ROOT));
    }

    /** The definitions, each function after a line of the caller's if there is one. */
    public List<String> lines(String beforeFunctions) {
        List<String> lines = new ArrayList<>();
        for (Helper helper : used) {
            for (String line : prefixed(helper.definition).lines().toList()) {
                if (line.startsWith("static") && !beforeFunctions.isEmpty()) {
                    lines.add(beforeFunctions);
                }
                lines.add(line);
            }
        }
        return lines;
    }
}
