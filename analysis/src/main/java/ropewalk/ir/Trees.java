package ropewalk.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Questions about expressions and statements that do not depend on what they do. {@link Rewrite} changes them. */
public final class Trees {
    private Trees() {}

    /** The expression and all within it, each before its operands. */
    public static Stream<Expr> subexpressions(Expr expression) {
        Stream.Builder<Expr> found = Stream.builder();
        visit(expression, found);
        return found.build();
    }

    /** Every expression and subexpression of the statements, at any depth. */
    public static Stream<Expr> subexpressions(List<Statement> statements) {
        Stream.Builder<Expr> found = Stream.builder();
        statements(statements).forEach(statement -> expressions(statement).forEach(held -> visit(held, found)));
        return found.build();
    }

    private static void visit(Expr expression, Consumer<Expr> visitor) {
        visitor.accept(expression);
        if (expression instanceof Expr.Apply apply) {
            apply.operands().forEach(operand -> visit(operand, visitor));
        }
    }

    /** The statements and all within them, each before those that it holds. */
    public static Stream<Statement> statements(List<Statement> statements) {
        Stream.Builder<Statement> found = Stream.builder();
        visit(statements, found);
        return found.build();
    }

    private static void visit(List<Statement> statements, Consumer<Statement> visitor) {
        for (Statement statement : statements) {
            visitor.accept(statement);
            blocks(statement).forEach(block -> visit(block, visitor));
        }
    }

    /** The expressions that a statement holds directly, a forall's results included. */
    public static List<Expr> expressions(Statement statement) {
        List<Expr> held = new ArrayList<>(before(statement));
        held.addAll(after(statement));
        return held;
    }

    /** The expressions that a statement evaluates before any of its blocks. */
    private static List<Expr> before(Statement statement) {
        if (statement instanceof Statement.Let let) {
            return List.of(let.value());
        } else if (statement instanceof Statement.Assign assign) {
            return List.of(assign.value());
        } else if (statement instanceof Statement.Store store) {
            return List.of(store.array(), store.index(), store.value());
        } else if (statement instanceof Statement.Call call) {
            return call.arguments();
        } else if (statement instanceof Statement.Perform perform) {
            return List.of(perform.effect());
        } else if (statement instanceof Statement.If choice) {
            return List.of(choice.condition());
        } else if (statement instanceof Statement.For loop) {
            return List.of(loop.low(), loop.high());
        } else if (statement instanceof Statement.Forall loop) {
            List<Expr> bounds = new ArrayList<>(List.of(loop.low(), loop.high()));
            for (LoopResult result : loop.results()) {
                if (result instanceof LoopResult.Gather gather) {
                    bounds.add(gather.lowerBound());
                }
            }
            return bounds;
        }
        return List.of();
    }

    /** The expressions that a statement evaluates after its first block, in that block's scope. */
    private static List<Expr> after(Statement statement) {
        if (statement instanceof Statement.While loop) {
            return List.of(loop.condition());
        }
        List<Expr> held = new ArrayList<>();
        if (statement instanceof Statement.Forall loop) {
            for (LoopResult result : loop.results()) {
                Expr mask = result.mask();
                if (mask != null) {
                    held.add(mask);
                }
                held.add(result.value());
            }
        }
        return held;
    }

    /** The statement lists that a statement holds directly. */
    public static List<List<Statement>> blocks(Statement statement) {
        if (statement instanceof Statement.If choice) {
            return List.of(choice.then(), choice.otherwise());
        } else if (statement instanceof Statement.While loop) {
            return List.of(loop.head(), loop.body());
        } else if (statement instanceof Statement.For loop) {
            return List.of(loop.body());
        } else if (statement instanceof Statement.Forall loop) {
            return List.of(loop.body());
        }
        return List.of();
    }

    /** The variables that a statement introduces into the list that holds it. */
    public static List<Variable> introduced(Statement statement) {
        if (statement instanceof Statement.Let let) {
            return List.of(let.target());
        } else if (statement instanceof Statement.Declare declare) {
            return List.of(declare.target());
        } else if (statement instanceof Statement.Call call) {
            return call.results();
        } else if (statement instanceof Statement.Forall loop) {
            return loop.results().stream().map(LoopResult::target).toList();
        }
        return List.of();
    }

    /** The variables that the statements introduce at any depth, loop indices included. */
    public static Set<Variable> bound(List<Statement> statements) {
        Set<Variable> bound = new LinkedHashSet<>();
        visit(statements, statement -> {
            bound.addAll(introduced(statement));
            if (statement instanceof Statement.For loop) {
                bound.add(loop.index());
            } else if (statement instanceof Statement.Forall loop) {
                bound.add(loop.index());
            }
        });
        return bound;
    }

    /** The targets of assignments, at any depth. */
    public static Set<Variable> assigned(List<Statement> statements) {
        Set<Variable> assigned = new LinkedHashSet<>();
        visit(statements, statement -> {
            if (statement instanceof Statement.Assign assign) {
                assigned.add(assign.target());
            }
        });
        return assigned;
    }

    /** The variables that may have another value each time round a loop. */
    public static Set<Variable> varyingIn(Statement loop) {
        Set<Variable> varying = bound(List.of(loop));
        varying.addAll(assigned(List.of(loop)));
        return varying;
    }

    /** The variables that the statements read and do not introduce, in order of first use. To assign is not to read. */
    public static Set<Variable> free(List<Statement> statements) {
        Set<Variable> read = new LinkedHashSet<>();
        collectReads(statements, read);
        read.removeAll(bound(statements));
        return read;
    }

    /** The variables that the statements read or assign and do not introduce. */
    public static Set<Variable> mentioned(List<Statement> statements) {
        Set<Variable> mentioned = new LinkedHashSet<>();
        collectReads(statements, mentioned);
        mentioned.addAll(assigned(statements));
        mentioned.removeAll(bound(statements));
        return mentioned;
    }

    /** The variables of an expression, in order of first use. */
    public static Set<Variable> free(Expr expression) {
        Set<Variable> read = new LinkedHashSet<>();
        collectReads(expression, read);
        return read;
    }

    private static void collectReads(List<Statement> statements, Set<Variable> read) {
        for (Statement statement : statements) {
            before(statement).forEach(held -> collectReads(held, read));
            List<List<Statement>> blocks = blocks(statement);
            for (int i = 0; i < blocks.size(); i++) {
                collectReads(blocks.get(i), read);
                if (i == 0) {
                    after(statement).forEach(held -> collectReads(held, read));
                }
            }
        }
    }

    private static void collectReads(Expr expression, Set<Variable> read) {
        visit(expression, part -> {
            if (part instanceof Variable variable) {
                read.add(variable);
            }
        });
    }

    /** Whether an expression reads any of the variables. */
    public static boolean reads(Expr expression, Set<Variable> variables) {
        return !Collections.disjoint(variables, free(expression));
    }

    /** Replaces each read of a variable of the map. */
    public static Expr substitute(Expr expression, Map<Variable, Expr> values) {
        return Rewrite.bottomUp(
                expression, part -> part instanceof Variable variable ? values.getOrDefault(variable, part) : part);
    }

    /** Replaces each read of a variable of the map; targets stay. {@link Rewrite#rename} changes those too. */
    public static List<Statement> substitute(List<Statement> statements, Map<Variable, Expr> values) {
        return Rewrite.allExpressions(statements, held -> substitute(held, values));
    }
}
