package ropewalk.codegen.printer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** One Java namespace, in which each name is as near to the wanted one as keywords and clashes allow. */
final class Names {
    private final Set<String> reserved;
    private final Set<String> inUse = new HashSet<>();
    private final Deque<List<String>> scopes = new ArrayDeque<>(List.of(new ArrayList<>()));

    Names(Set<String> reserved) {
        this.reserved = reserved;
    }

    String fresh(String wanted) {
        String base = wanted.replaceAll("[^A-Za-z0-9_]", "_");
        if (base.isEmpty() || Character.isDigit(base.charAt(0)) || base.startsWith(Members.POSITION_PREFIX)) {
            base = "_" + base;
        }
        while (reserved.contains(base) || SourceVersion.isKeyword(base)) {
            base += "_";
        }
        String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
        String name = base;
        for (int number = 2; inUse.contains(name) || reserved.contains(name); number++) {
            name = base + separator + number;
        }
        inUse.add(name);
        scopes.getFirst().add(name);
        return name;
    }

    void enter() {
        scopes.push(new ArrayList<>());
    }

    void leave() {
        scopes.pop().forEach(inUse::remove);
    }
}
