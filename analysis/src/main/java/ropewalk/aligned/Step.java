package ropewalk.aligned;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;

/** Something that lies between the start of a nest and a reference in it. */
sealed interface Step {
    /** The source that is evaluated to take the step. */
    List<? extends ParserRuleContext> pieces();

    /** The names that the step gives a meaning. */
    default Set<String> binds() {
        return Set.of();
    }

    /**
     * One generator of a {@code cross}, or all those of a {@code dot}.
     *
     * @param number equal for levels that have the same iterations
     * @param starts for each dimension, the offset at which the analysis places its loop
     */
    record Level(List<GeneratorContext> pieces, String number, List<Integer> starts) implements Step {
        @Override
        public Set<String> binds() {
            return pieces.stream()
                    .flatMap(generator -> Syntax.defined(generator).stream())
                    .collect(Collectors.toSet());
        }

        /** The generator whose indices are those of the arrays that the level builds. */
        GeneratorContext leader() {
            return pieces.get(0);
        }

        /** The names of those indices; none for elements without {@code at}. */
        List<TerminalNode> indices(boolean isRange) {
            if (isRange) {
                return List.of(leader().NAME());
            }
            return leader().names() == null ? List.of() : leader().names().NAME();
        }
    }

    /** Only the iterations in which the condition has this truth go on. */
    record Guard(ExpressionContext condition, boolean truth) implements Step {
        @Override
        public List<ExpressionContext> pieces() {
            return List.of(condition);
        }
    }

    /** A level that the reference does not depend on, which matters only in that it may have no iterations. */
    record Entered(List<GeneratorContext> pieces) implements Step {}

    /** Definitions of one list that stand above the reference. */
    record Definitions(List<DefinitionContext> pieces, List<DefinitionContext> list) implements Step {
        /** A name holds for the whole list, even above its definition. */
        @Override
        public Set<String> binds() {
            return list.stream()
                    .flatMap(definition -> Syntax.defined(definition).stream())
                    .collect(Collectors.toSet());
        }
    }

    /** A part of a construct that no copy repeats, such as "a 'for initial' loop". */
    record Barrier(String construct) implements Step {
        @Override
        public List<ParserRuleContext> pieces() {
            return List.of();
        }
    }
}
