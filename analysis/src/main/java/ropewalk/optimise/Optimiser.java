package ropewalk.optimise;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Routine;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Runs the passes on each function that the entry reaches, callees first. */
public final class Optimiser {
    private Optimiser() {}

    /**
     * Returns a module with only what the entry still needs. Its results are the same to the bit, and it faults on the
     * same inputs, though of several faults it may meet another first.
     *
     * @param module a valid module
     * @param fuse whether to fuse foralls
     */
    public static If1Module optimise(If1Module module, String entry, boolean fuse) {
        If1Function root =
                module.function(entry).orElseThrow(() -> new CompileError(Span.NONE, "there is no function " + entry));
        CallGraph calls = new CallGraph(module, root);
        Faults faults = new Faults(module);
        Inlining inlining = new Inlining();
        Map<String, If1Function> optimised = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> passingMessages = calls.passingMessages(module);
        for (String name : calls.calleesFirst()) {
            If1Function function = module.function(name).orElseThrow();
            if (passingMessages.contains(name)) {
                // The passes take calls to be pure, and would merge, drop or reorder messages.
                optimised.put(name, function);
                continue;
            }
            Routine routine = Routine.of(function);
            Region body = routine.body();
            simplify(body, faults);
            if (inlining.run(body)) {
                simplify(body, faults);
            }
            if (fuse && Fusion.run(body)) {
                simplify(body, faults);
            }
            UpdateOrder.run(body);
            If1Function result = new If1Function(
                    name,
                    function.signature(),
                    function.parameterNames(),
                    function.exported(),
                    routine.toGraph(),
                    function.span());
            optimised.put(name, result);
            if (!calls.isRecursive(name)) {
                inlining.offer(result);
            }
        }
        List<If1Function> functions = module.functions().stream()
                .filter(function -> optimised.containsKey(function.name()))
                .map(function -> optimised.get(function.name()))
                .toList();
        return reachable(new If1Module(functions, module.imports(), null), root.name());
    }

    private static void simplify(Region body, Faults faults) {
        ConstantFolding.run(body);
        Hoisting.run(body, faults);
        CommonSubexpressions.run(body);
        DeadCode.run(body, faults);
    }

    private static If1Module reachable(If1Module module, String entry) {
        Set<String> needed = new CallGraph(module, module.function(entry).orElseThrow()).names();
        return new If1Module(
                module.functions().stream()
                        .filter(function -> needed.contains(function.name()))
                        .toList(),
                module.imports().stream()
                        .filter(imported -> needed.contains(imported.name()))
                        .toList(),
                entry);
    }
}
