package ropewalk.codegen.fortran;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;

/** The directive for one parallel loop: what becomes of each variable that it writes, and how its work is dealt out. */
final class Clauses {
    private final Setting setting;
    private final Judged judged;
    private final Step.Count loop;
    private final Effects effects;
    private final Set<Variable> written;
    private final Set<Variable> readFirst;
    private final Set<String> linear = new LinkedHashSet<>();
    private final Set<Variable> declared = new HashSet<>();
    private final Set<Variable> placed = new HashSet<>();
    private final Map<String, Set<String>> lists = new LinkedHashMap<>();

    Clauses(Setting setting, Judged judged) throws Unwritable {
        this.setting = setting;
        this.judged = judged;
        this.loop = judged.loop().source();
        this.effects = new Effects(setting.unit());
        this.written = effects.targetsIn(List.of(loop));
        this.readFirst = setting.afterwards().readFirstBy(loop);
        Steps.all(loop.body()).forEach(step -> {
            if (step instanceof Step.Declare declare) {
                declared.add(declare.variable());
            } else if (step instanceof Step.Count inner && inner.local()) {
                declared.add(inner.counter());
            }
        });
        if (!judged.parts().isEmpty() && varies(loop, written)) {
            throw new Unwritable("it changes what its own bounds read");
        }
        placed.addAll(declared);
        placed.add(loop.counter());
        if (keepsCounter()) {
            list("lastprivate(", loop.counter());
        }
        for (PrivateCopy copy : judged.privates()) {
            copy(copy.variable(), copy.copyIn(), copy.copyOut());
        }
        for (Reduction reduction : judged.reductions()) {
            reduce(reduction);
        }
        placeUnseen();
    }

    /** Whether something reads the value that the loop leaves in its counter. */
    boolean keepsCounter() {
        return setting.afterwards().reads(loop.counter(), loop);
    }

    private void list(String opening, Variable variable) throws Unwritable {
        lists.computeIfAbsent(opening, key -> new LinkedHashSet<>())
                .add(setting.spelling().name(variable));
    }

    /** False if the variable has its place already. */
    private boolean detach(Variable variable) throws Unwritable {
        if (!placed.add(variable)) {
            return false;
        } else if (setting.outline().pinned().contains(variable)) {
            throw new Unwritable("a namelist or a statement function refers to " + variable.name());
        } else if (Steps.expressions(loop).stream().anyMatch(bound -> Trees.reads(bound, Set.of(variable)))) {
            throw new Unwritable("its bounds read " + variable.name() + ", which it changes");
        }
        return true;
    }

    /** What is copied out is also copied in, so that a loop with no iterations changes nothing. */
    private void copy(Variable variable, boolean in, boolean out) throws Unwritable {
        if (!detach(variable)) {
            return;
        } else if (Exprs.isIntegral(variable.type()) && readFirst.contains(variable)) {
            // The analysis put a formula in its place, but the text still takes it from the iteration before.
            linear.add(" linear(" + setting.spelling().name(variable) + ": " + growth(variable) + ")");
            return;
        }
        list(in || out ? "firstprivate(" : "private(", variable);
        if (out) {
            list("lastprivate(", variable);
        }
    }

    /** The constant that each iteration adds to a scalar. */
    private long growth(Variable scalar) throws Unwritable {
        List<Step> changes = changing(scalar, loop.body());
        if (judged.parts().isEmpty()
                && Steps.all(loop.body()).noneMatch(Step.Goto.class::isInstance)
                && changes.size() == 1
                && changes.get(0) instanceof Step.Assign assign
                && assign.target().equals(scalar)
                && assign.value() instanceof Expr.Apply sum
                && (Exprs.is(sum, Primitive.ADD) || Exprs.is(sum, Primitive.SUBTRACT))
                && sum.operand(0).equals(scalar)
                && Exprs.valueOf(sum.operand(1)).isPresent()) {
            return Exprs.valueOf(sum.operand(1)).getAsLong() * (Exprs.is(sum, Primitive.ADD) ? 1 : -1);
        }
        throw new Unwritable(scalar.name() + " is carried between iterations; compute it from the counters instead");
    }

    private List<Step> changing(Variable scalar, List<Step> block) {
        return block.stream()
                .filter(step -> effects.targetsIn(List.of(step)).contains(scalar))
                .toList();
    }

    private void reduce(Reduction reduction) throws Unwritable {
        Variable variable = reduction.variable();
        if (declared.contains(variable)) {
            return;
        } else if (!(reduction.cell() instanceof Variable)) {
            throw new Unwritable("a reduction clause cannot name one element of " + variable.name());
        } else if (reduction.regroups() && !setting.wishes().regroup()) {
            throw new Unwritable("regrouping has not been allowed");
        }
        String operator = switch (reduction.operator()) {
            case ADD -> "+";
            case MULTIPLY -> "*";
            case AND -> ".and.";
            case OR -> ".or.";
            case MINIMUM -> setting.spelling().intrinsic("min");
            case MAXIMUM -> setting.spelling().intrinsic("max");
            case BIT_AND -> "iand";
            case BIT_OR -> "ior";
            default -> "ieor";
        };
        if (detach(variable)) {
            list("reduction(" + operator + ": ", variable);
        }
    }

    /** The dependences know nothing of the inner counters, nor of scalars whose values were put in their places. */
    private void placeUnseen() throws Unwritable {
        Set<Expr> seen = new HashSet<>(judged.scop().parameters().values());
        judged.accesses().map(Access::array).forEach(seen::add);
        for (Variable variable : written) {
            if (placed.contains(variable)
                    || seen.contains(variable)
                    || setting.unit().declarationOf(variable).isArray()) {
                continue;
            }
            boolean needed = setting.afterwards().reads(variable, loop);
            if (needed && !isSetByEveryIterationOrNone(variable, loop.body())) {
                throw new Unwritable("the value that it leaves in " + variable.name() + " may be read afterwards");
            }
            copy(variable, false, needed);
        }
    }

    private boolean isSetByEveryIterationOrNone(Variable scalar, List<Step> block) {
        return Steps.all(block).noneMatch(Step.Goto.class::isInstance)
                && changing(scalar, block).stream()
                        .allMatch(step -> step instanceof Step.Assign assign
                                ? assign.target().equals(scalar)
                                : step instanceof Step.Count inner
                                        && (inner.counter().equals(scalar)
                                                || (!varies(inner, written)
                                                        && isSetByEveryIterationOrNone(scalar, inner.body()))));
    }

    private static boolean varies(Step.Count inner, Set<Variable> changing) {
        return Steps.expressions(inner).stream().anyMatch(bound -> Trees.reads(bound, changing));
    }

    String openMp() throws Unwritable {
        Set<Variable> counter = Set.of(loop.counter());
        boolean triangular =
                Steps.all(loop.body()).anyMatch(step -> step instanceof Step.Count inner && varies(inner, counter));
        boolean unforeseeable = Steps.all(loop.body()).anyMatch(Step.While.class::isInstance);
        String schedule = unforeseeable ? " schedule(guided)" : triangular ? " schedule(static, 1)" : "";
        return "parallel do" + listed() + String.join("", linear) + schedule + condition();
    }

    String openAcc() throws Unwritable {
        if (lists.containsKey("lastprivate(")) {
            throw new Unwritable(
                    "OpenACC cannot copy out the last value of " + String.join(", ", lists.get("lastprivate(")));
        } else if (!linear.isEmpty()) {
            throw new Unwritable("OpenACC cannot step a variable along with the counter");
        } else if (Steps.all(List.of(loop)).flatMap(Steps::calls).findAny().isPresent()) {
            throw new Unwritable("what it calls is not compiled for an accelerator");
        }
        for (Access access : judged.accesses().toList()) {
            Variable variable = access.array();
            if (setting.unit().declarationOf(variable).dimensions().stream()
                    .anyMatch(dimension -> dimension.extent() == null)) {
                throw new Unwritable(
                        "the size of " + variable.name() + " is not declared, so it cannot be sent to an accelerator");
            } else if (access.writes() && access.cell() instanceof Variable && !placed.contains(variable)) {
                list("copy(", variable);
            }
        }
        // FIRSTPRIVATE makes a copy for each gang, and not for each of its workers.
        return "parallel loop" + (lists.containsKey("firstprivate(") ? " gang" : "") + listed() + condition();
    }

    private String listed() {
        return lists.entrySet().stream()
                .map(clause -> " " + clause.getKey() + String.join(", ", clause.getValue()) + ")")
                .collect(Collectors.joining());
    }

    /** The test of what the analysis took for granted. */
    private String condition() throws Unwritable {
        Set<Variable> touched = judged.accesses().map(Access::array).collect(Collectors.toSet());
        for (Scop.Overlap pair : judged.scop().overlaps()) {
            if (Stream.of(pair.written(), pair.other()).anyMatch(written::contains)
                    && Stream.of(pair.written(), pair.other()).anyMatch(touched::contains)) {
                throw new Unwritable(
                        pair.written().name() + " and " + pair.other().name() + " are targets, which may overlap");
            }
        }
        Expr assumed = judged.scop().assumptions().stream().reduce(Exprs.TRUE, Exprs::and);
        return assumed.equals(Exprs.TRUE) ? "" : " if(" + setting.spelling().of(assumed) + ")";
    }
}
