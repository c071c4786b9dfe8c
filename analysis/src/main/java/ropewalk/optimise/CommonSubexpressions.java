package ropewalk.optimise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.types.Type;

/** Drops an operation that has run already, in the same region or in one around it. */
final class CommonSubexpressions {
    private record Key(
            Opcode opcode,
            List<Integer> ports,
            List<Object> inputs,
            @Nullable Type builtType) {}

    private final Map<Key, Operation> available = new HashMap<>();

    private CommonSubexpressions() {}

    static void run(Region body) {
        new CommonSubexpressions().share(body);
    }

    private void share(Region region) {
        List<Key> added = new ArrayList<>();
        for (Task task : region.takeTasks()) {
            if (task instanceof Operation operation) {
                List<Object> inputs =
                        operation.uses().stream().map(Use::identity).toList();
                Key key = new Key(operation.opcode(), operation.ports(), inputs, operation.builtType());
                Operation earlier = available.putIfAbsent(key, operation);
                if (earlier != null) {
                    for (int i = 0; i < operation.results().size(); i++) {
                        operation.results().get(i).replaceBy(earlier.results().get(i));
                    }
                    continue;
                }
                added.add(key);
            }
            task.regions().forEach(this::share);
            region.tasks().add(task);
        }
        added.forEach(available::remove);
    }
}
