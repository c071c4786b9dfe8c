package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DerivedTest {
    private final HomeThread home = new HomeThread();
    private final Workers workers = new Workers(home);
    private final StringProperty input = new SimpleStringProperty("1");

    @AfterEach
    void close() {
        workers.close();
    }

    @Test
    void outdatedWorkIsInterruptedAndItsResultDropped() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch interrupted = new CountDownLatch(1);
        List<String> seen = new ArrayList<>();
        Derived<String> derived = derive(text -> {
            if (text.equals("1")) {
                started.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    interrupted.countDown();
                }
            }
            return text;
        });
        derived.onValue(seen::add);
        home.runUntil(() -> true);
        started.await();
        input.set("2");

        assertThat(interrupted.await(1, TimeUnit.MINUTES)).isTrue();
        home.runUntil(() -> !derived.busy().get());
        assertThat(seen).containsExactly("2");
    }

    @Test
    void aFailureKeepsTheLastGoodValue() {
        Derived<Integer> derived = derive(Integer::valueOf);
        home.runUntil(() -> !derived.busy().get());
        input.set("one");
        home.runUntil(() -> !derived.busy().get());

        assertThat(derived.get()).contains(1);
        assertThat(derived.failure().get()).isInstanceOf(NumberFormatException.class);
    }

    @Test
    void workThatNobodySeesWaits() {
        BooleanProperty showing = new SimpleBooleanProperty();
        List<String> computed = Collections.synchronizedList(new ArrayList<>());
        Derived<Boolean> derived = derive(computed::add).onlyWhile(showing);
        home.runUntil(() -> true);
        input.set("2");
        showing.set(true);
        home.runUntil(() -> !derived.busy().get());

        assertThat(computed).containsExactly("2");
    }

    @Test
    void aFloodOfOutputKeepsItsTailAndAStoppedRunIsNotHeard() {
        OutputLog log = new OutputLog(workers);
        Consumer<String> sink = log.open();
        IntStream.range(0, 1000).forEach(line -> sink.accept("x".repeat(999) + "\n"));
        sink.accept("end");
        home.runUntil(() -> log.text().get().endsWith("end"));
        assertThat(log.text().get()).startsWith("[900,003 earlier characters").hasSizeLessThan(OutputLog.LIMIT + 100);

        log.clear();
        sink.accept("late");
        log.flush();
        assertThat(log.text().get()).isEmpty();
    }

    private <T> Derived<T> derive(Function<String, T> work) {
        return new Derived<>(
                workers,
                () -> {
                    String text = input.get();
                    return Optional.of(() -> work.apply(text));
                },
                input);
    }
}
