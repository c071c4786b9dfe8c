package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Affine;

/** What is scheduled as one: an instruction, or neighbours that hand each other values in scratch scalars. */
public final class Statement {
    /** Its place in the source among the region's statements. */
    private final int index;

    private final List<Instruction> members;
    private final List<Variable> scratch;
    private final List<String> parameters;
    private final List<Access> accesses;

    Statement(int index, List<Instruction> members, List<Variable> scratch, List<String> parameters) {
        this.index = index;
        this.members = members;
        this.scratch = scratch;
        this.parameters = parameters;
        this.accesses =
                members.stream().flatMap(member -> member.accesses().stream()).toList();
    }

    public List<Instruction> members() {
        return members;
    }

    /** The scalars whose values never pass from one of its instances to anything else. */
    public List<Variable> scratch() {
        return scratch;
    }

    public List<Access> accesses() {
        return accesses;
    }

    public List<ScopLoop> loops() {
        return members.get(0).loops();
    }

    public List<String> counters() {
        return members.get(0).domain().dimensions();
    }

    public int depth() {
        return loops().size();
    }

    /** The column of a counter in its forms. */
    public int column(int depth) {
        return 1 + parameters.size() + depth;
    }

    public int width() {
        return column(depth());
    }

    /** A counter, signed so that it grows as the source runs. */
    public long[] forwards(int depth) {
        long[] form = new long[width()];
        form[column(depth)] = Long.signum(loops().get(depth).stride());
        return form;
    }

    /** The depth of the innermost counter that a form uses, or −1. */
    public int innermostIn(long[] form) {
        int depth = depth() - 1;
        while (depth >= 0 && form[column(depth)] == 0) {
            depth--;
        }
        return depth;
    }

    public Affine affine(long[] form) {
        List<String> names = new ArrayList<>(counters());
        names.addAll(parameters);
        Affine sum = Affine.of(form[0]);
        for (int k = 0; k < names.size(); k++) {
            long coefficient = form[k < depth() ? column(k) : 1 + k - depth()];
            if (coefficient != 0) {
                sum = sum.plus(Affine.variable(names.get(k)).times(coefficient));
            }
        }
        return sum;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return index;
    }

    @Override
    public String toString() {
        return members.get(0).name();
    }
}
