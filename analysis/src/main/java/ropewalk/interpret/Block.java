package ropewalk.interpret;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A graph ready to run.
 *
 * @param outputs in port order
 */
record Block(List<Consumer<Value[]>> actions, Map<Integer, Input> outputs) {
    void run(Value[] frame) {
        for (int i = 0; i < actions.size(); i++) {
            actions.get(i).accept(frame);
        }
    }

    List<Input> results() {
        return List.copyOf(outputs.values());
    }
}
