package ropewalk.codegen.printer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;

/** One namespace, in which each name is as near to the wanted one as keywords and clashes allow. */
public final class Names {
    private final UnaryOperator<String> startedWell;
    private final Predicate<String> reserved;
    private final Set<String> inUse = new HashSet<>();
    private final Deque<List<String>> scopes = new ArrayDeque<>(List.of(new ArrayList<>()));

    /** {@code startedWell} gives a name a prefix if it may not start as it does. */
    public Names(UnaryOperator<String> startedWell, Predicate<String> reserved) {
        this.startedWell = startedWell;
        this.reserved = reserved;
    }

    static Names ofJava(Set<String> taken) {
        return new Names(
                name -> name.isEmpty() || Character.isDigit(name.charAt(0)) || name.startsWith(Members.POSITION_PREFIX)
                        ? "_" + name
                        : name,
                name -> taken.contains(name) || SourceVersion.isKeyword(name));
    }

    public String fresh(String wanted) {
        String base = startedWell.apply(wanted.replaceAll("[^A-Za-z0-9_]", "_"));
        while (reserved.test(base)) {
            base += "_";
        }
        String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
        String name = base;
        for (int number = 2; inUse.contains(name) || reserved.test(name); number++) {
            name = base + separator + number;
        }
        inUse.add(name);
        scopes.getFirst().add(name);
        return name;
    }

    public void enter() {
        scopes.push(new ArrayList<>());
    }

    public void leave() {
        scopes.pop().forEach(inUse::remove);
    }
}
