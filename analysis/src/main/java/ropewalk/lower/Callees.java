package ropewalk.lower;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;

/** Resolves calls, and remembers which functions they reach. */
final class Callees {
    private final If1Module module;
    private final If1Function entry;
    private final List<If1Function> reached = new ArrayList<>();
    private final Set<If1Module.Import> foreign = new LinkedHashSet<>();

    Callees(If1Module module, If1Function entry) {
        this.module = module;
        this.entry = entry;
    }

    /** The routine for a call, unless the function is the library's or is missing. */
    Optional<String> call(String name) {
        return module.function(name)
                .map(function -> {
                    if (reached.stream().noneMatch(known -> known.name().equals(function.name()))) {
                        reached.add(function);
                    }
                    return routineName(function);
                })
                .or(() -> module.foreign(name).map(imported -> {
                    foreign.add(imported);
                    return imported.name();
                }));
    }

    /** No routine may call the entry, so a recursive entry is lowered a second time, under a name that no function has. */
    String routineName(If1Function function) {
        return function.name().equals(entry.name()) ? function.name() + " again" : function.name();
    }

    Set<If1Module.Import> foreign() {
        return foreign;
    }

    List<If1Function> reached() {
        return reached;
    }
}
