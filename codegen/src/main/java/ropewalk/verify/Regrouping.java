package ropewalk.verify;

import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;

/** Gives every undirected reduction a direction: another order in which the program may rightly be evaluated. */
record Regrouping(Opcode direction) {
    If1Module of(If1Module module) {
        return new If1Module(
                module.functions().stream().map(this::of).toList(), module.imports(), module.entryPragma());
    }

    private If1Function of(If1Function function) {
        return new If1Function(
                function.name(),
                function.signature(),
                function.parameterNames(),
                function.exported(),
                of(function.body()),
                function.span());
    }

    private Graph of(Graph graph) {
        return new Graph(graph.nodes().stream().map(this::of).toList(), graph.outputs());
    }

    private Node of(Node node) {
        if (node instanceof Node.Compound compound) {
            return new Node.Compound(
                    compound.label(),
                    compound.kind(),
                    compound.subgraphs().stream().map(this::of).toList(),
                    compound.armOfTag(),
                    compound.inputs(),
                    compound.span());
        }
        return node instanceof Node.Simple simple && simple.opcode() == Opcode.REDUCE
                ? new Node.Simple(simple.label(), direction, simple.inputs(), simple.span())
                : node;
    }
}
