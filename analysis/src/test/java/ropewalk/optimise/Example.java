package ropewalk.optimise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Node;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.ProgramFault;
import ropewalk.interpret.Value;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;

/** A program whose main takes an integer n and an array v of integers, before and after optimisation. */
record Example(If1Module plain, If1Module optimised) {
    private static final Value V = new Value.Array(
            1, IntStream.of(4, -1, 0, 7, 2).<Value>mapToObj(Value.Int::new).toList());

    static Example of(String results, String body) {
        return of("", results, body);
    }

    /** Checks that the optimised program is valid, and behaves as the plain one does for several n. */
    static Example of(String functions, String results, String body) {
        String text = "define main\ntype Vector = array[integer]; type Grid = array[Vector]\n" + functions
                + "\nfunction main(n: integer; v: Vector returns " + results + ")\n" + body + "\nend function";
        If1Module plain = SisalFrontEnd.compile(new Source("test.sis", text));
        If1Module optimised = Optimiser.optimise(plain, "main", true);
        If1Validator.validate(optimised);
        for (int n : new int[] {-2, 0, 1, 3, 6}) {
            assertThat(outcome(optimised, n)).as("n = %d in%n%s", n, text).isEqualTo(outcome(plain, n));
        }
        return new Example(plain, optimised);
    }

    /** Empty for a fault. */
    static Optional<List<Value>> outcome(If1Module module, int n) {
        try {
            return Optional.of(Interpreter.run(module, "main", List.of(new Value.Int(n), V)));
        } catch (ProgramFault fault) {
            return Optional.empty();
        }
    }

    static long foralls(If1Module module) {
        return main(module).allNodes().stream()
                .filter(node -> node.title().equals("Forall"))
                .count();
    }

    /** The nodes of the optimised main in order, each compound with its subgraphs in brackets. */
    String outline() {
        return outline(main(optimised));
    }

    List<Node> nodes(String title) {
        return main(optimised).allNodes().stream()
                .filter(node -> node.title().equals(title))
                .toList();
    }

    static Graph main(If1Module module) {
        return module.function("main").orElseThrow().body();
    }

    private static String outline(Graph graph) {
        return graph.nodes().stream()
                .map(node -> node instanceof Node.Compound compound
                        ? compound.subgraphs().stream()
                                .map(Example::outline)
                                .collect(joining("|", node.title() + "[", "]"))
                        : node.title())
                .collect(joining(" "));
    }
}
