package ropewalk.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersistentListTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 31, 32, 33, 1023, 1024, 1025})
    void agreesWithAnArrayListAndLeavesEarlierVersionsAlone(int initialSize) {
        Random random = new Random(initialSize);
        List<Value> model = new ArrayList<>(Collections.nCopies(initialSize, new Value.Int(-1)));
        PersistentList list = PersistentList.copyOf(model);
        for (int step = 0; step < 600; step++) {
            PersistentList earlier = list;
            List<Value> earlierModel = List.copyOf(model);
            Value value = new Value.Int(step);
            switch (random.nextInt(model.size() < 3 ? 3 : 5)) {
                case 0 -> {
                    list = list.withFirst(value);
                    model.add(0, value);
                }
                case 1 -> {
                    list = list.withLast(value);
                    model.add(value);
                }
                case 2 -> {
                    list = list.followedBy(List.of(value, Value.Nil.NIL));
                    model.addAll(List.of(value, Value.Nil.NIL));
                }
                case 3 -> {
                    int index = random.nextInt(model.size());
                    list = list.with(index, value);
                    model.set(index, value);
                }
                default -> {
                    int from = random.nextInt(3);
                    int to = model.size() - random.nextInt(2);
                    list = list.slice(from, to);
                    model = new ArrayList<>(model.subList(from, to));
                }
            }
            assertThat(model).isEqualTo(list);
            assertThat(earlierModel).isEqualTo(earlier);
        }
    }
}
