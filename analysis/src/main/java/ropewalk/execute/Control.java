package ropewalk.execute;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import ropewalk.interpret.ProgramFault;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.types.Type;

/** Runs the steps of one call. */
final class Control {
    /** Sought by a return. No label has this name. */
    private static final String END = "";

    private final Frame frame;
    /** The label that a jump is on its way to. */
    private @Nullable String sought;

    private @Nullable Object value;

    Control(Frame frame) {
        this.frame = frame;
    }

    /** Gives the value that the procedure returns, if it does. */
    @Nullable
    Object run(Procedure procedure) {
        block(procedure.body());
        return value;
    }

    private void block(List<Step> steps) {
        int at = sought == null ? 0 : holderOfSought(steps);
        while (at < steps.size()) {
            step(steps.get(at));
            at = sought == null ? at + 1 : holderOfSought(steps);
        }
    }

    private int holderOfSought(List<Step> steps) {
        stopIfInterrupted();
        int at = END.equals(sought) ? steps.size() : 0;
        while (at < steps.size() && !holdsSought(steps.subList(at, at + 1))) {
            at++;
        }
        return at;
    }

    private boolean holdsSought(List<Step> steps) {
        return Steps.all(steps, Step.Label.class).anyMatch(label -> label.name().equals(sought));
    }

    private void step(Step step) {
        if (sought == null) {
            frame.world().observer().step(step, frame);
        }
        if (step instanceof Step.Assign assign) {
            frame.assign(assign.target(), frame.evaluate(assign.value()));
        } else if (step instanceof Step.If choice) {
            block(
                    (sought == null ? holds(choice.condition()) : holdsSought(choice.then()))
                            ? choice.then()
                            : choice.otherwise());
        } else if (step instanceof Step.Count loop) {
            count(loop);
        } else if (step instanceof Step.While loop) {
            repeat(loop);
        } else if (step instanceof Step.Marked marked) {
            block(marked.body());
        } else if (step instanceof Step.Declare declare) {
            frame.declare(declare.variable());
        } else if (step instanceof Step.Call call) {
            frame.call(call.procedure(), call.arguments(), call.span());
        } else if (step instanceof Step.Print print) {
            print.items().forEach(this::print);
        } else {
            jump(step);
        }
    }

    private void jump(Step step) {
        if (step instanceof Step.Label) {
            sought = null;
        } else if (step instanceof Step.Goto jump) {
            sought = jump.label();
        } else if (step instanceof Step.Return exit) {
            value = exit.value() == null ? null : frame.evaluate(exit.value());
            sought = END;
        } else if (step instanceof Step.Opaque opaque) {
            throw new ProgramFault(step.span(), "the interpreter cannot run " + opaque.cause());
        } else if (frame.isOutermost()) {
            sought = END;
        } else {
            throw new ProgramFault(step.span(), "the program stops inside a call");
        }
    }

    private void repeat(Step.While loop) {
        boolean entered = sought != null;
        while (entered || (sought == null && holds(loop.condition()))) {
            stopIfInterrupted();
            entered = false;
            block(loop.body());
        }
    }

    private void count(Step.Count loop) {
        long at = frame.integer(loop.first());
        long last = frame.integer(loop.last());
        long step = frame.integer(loop.step());
        boolean up = loop.direction() == Step.Direction.BY_STEP ? step > 0 : loop.direction() == Step.Direction.UP;
        Place counter = frame.placeOf(loop.counter());
        for (counter.store(counter.start(), at); up ? at <= last : at >= last; counter.store(counter.start(), at)) {
            stopIfInterrupted();
            block(loop.body());
            if (sought != null) {
                return;
            } else if (up ? step <= 0 : step >= 0) {
                throw new ProgramFault(loop.span(), "the loop never ends, as its step is " + step);
            }
            at += step;
        }
    }

    private void print(Expr item) {
        if (item instanceof Variable array && item.type() instanceof Type.Dense) {
            Place place = frame.placeOf(array);
            for (int k = 0; k < place.size(); k++) {
                printNumber(place.load(place.start() + k));
            }
        } else if (item.type() instanceof Type.Scalar) {
            printNumber(frame.evaluate(item));
        }
    }

    private void printNumber(Object number) {
        frame.world().printed().add((Double) Operations.convert(number, Type.Scalar.DOUBLE));
    }

    private boolean holds(Expr condition) {
        return (Boolean) frame.evaluate(condition);
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the interpreter was stopped");
        }
    }
}
