package ropewalk.sisal.draft;

import java.util.List;
import java.util.SortedMap;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.source.Span;

/** A node whose inputs may still come from enclosing graphs. */
sealed interface NodeDraft permits NodeDraft.Simple, CompoundDraft {
    SortedMap<Integer, Value> inputs();

    List<GraphDraft> subgraphs();

    Node finish(int label, SortedMap<Integer, Operand> operands);

    record Simple(Opcode opcode, SortedMap<Integer, Value> inputs, Span span) implements NodeDraft {
        @Override
        public List<GraphDraft> subgraphs() {
            return List.of();
        }

        @Override
        public Node finish(int label, SortedMap<Integer, Operand> operands) {
            return new Node.Simple(label, opcode, operands, span);
        }
    }
}
