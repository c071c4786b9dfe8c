package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;

/** Resolves calls, and remembers which functions they reach. */
final class Callees {
    private final If1Module module;
    private final If1Function entry;
    private final List<If1Function> reached = new ArrayList<>();

    Callees(If1Module module, If1Function entry) {
        this.module = module;
        this.entry = entry;
    }

    /** The routine for a call, unless the module does not define the function. */
    Optional<String> call(String name) {
        return module.function(name).map(function -> {
            if (reached.stream().noneMatch(known -> known.name().equals(function.name()))) {
                reached.add(function);
            }
            return routineName(function);
        });
    }

    /** No routine may call the entry, so a recursive entry is lowered a second time, under a name that no function has. */
    String routineName(If1Function function) {
        return function.name().equals(entry.name()) ? function.name() + " again" : function.name();
    }

    List<If1Function> reached() {
        return reached;
    }
}
