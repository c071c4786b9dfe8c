package ropewalk.if1.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Writes IF1 text as OSC's front end does, so that OSC's back end can compile it. */
public final class If1Writer {
    /** OSC's back end refuses a file without these stamps. */
    private static final String STAMPS = """
            C$  C Checked by Ropewalk
            C$  D Nodes are DFOrdered
            C$  F Ropewalk
            """;

    private final TypeTable types = new TypeTable();
    private final StringBuilder lines = new StringBuilder();

    private If1Writer() {}

    public static String write(If1Module module) {
        If1Writer writer = new If1Writer();
        StringBuilder pragmas = new StringBuilder();
        if (module.entryPragma() != null) {
            pragmas.append("CE$").append(module.entryPragma()).append('\n');
        }
        for (If1Module.Import imported : module.imports()) {
            if (imported.foreign()) {
                pragmas.append("CC$").append(imported.name()).append('\n');
            }
            writer.header("I", imported.signature(), imported.name(), imported.span());
        }
        for (If1Function function : module.functions()) {
            writer.header(function.exported() ? "X" : "G", function.signature(), function.name(), function.span());
            writer.graph(function.body());
        }
        return pragmas + writer.types.text() + STAMPS + writer.lines;
    }

    private void header(String letter, Type.Signature signature, String name, Span span) {
        line(letter + "\t" + types.idOf(signature) + "\t\"" + name + "\"" + position(span));
    }

    private void graph(Graph graph) {
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Compound compound) {
                compound(compound);
            } else {
                line("N " + node.label() + "\t" + ((Node.Simple) node).opcode().code() + position(node.span()));
            }
            operands(node.label(), node.inputs());
        }
        operands(Operand.Edge.BOUNDARY, graph.outputs());
    }

    private void compound(Node.Compound node) {
        String identity = node.label() + " " + node.kind().code();
        line("{ Compound " + identity);
        for (Graph subgraph : node.subgraphs()) {
            line("G\t0");
            graph(subgraph);
        }
        List<Integer> roles = node.kind() == CompoundKind.TAG_CASE
                ? node.armOfTag()
                : IntStream.range(0, node.subgraphs().size()).boxed().toList();
        line("} " + identity + " " + roles.size() + " "
                + roles.stream().map(String::valueOf).collect(joining(" ")) + position(node.span()));
    }

    private void operands(int label, SortedMap<Integer, Operand> operands) {
        operands.forEach((port, operand) -> {
            String target = label + " " + port + "\t" + types.idOf(operand.type());
            String name = operand.name() == null ? "" : "\t%na=" + operand.name();
            line(
                    operand instanceof Operand.Edge edge
                            ? "E\t" + edge.node() + " " + edge.port() + "\t" + target + name
                            : "L\t\t" + target + " \"" + ((Operand.Literal) operand).text() + "\"" + name);
        });
    }

    private static String position(Span span) {
        return span.equals(Span.NONE) ? "" : "\t%sl=" + span.line();
    }

    private void line(String text) {
        lines.append(text).append('\n');
    }
}
