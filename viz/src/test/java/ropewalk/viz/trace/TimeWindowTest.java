package ropewalk.viz.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeWindowTest {
    @Test
    void zoomingOutAfterAnyPanShowsExactlyTheWholeRun() {
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            TimeWindow whole = TimeWindow.whole(random.nextLong(1000, 100_000_000));
            assertThat(whole.zoomed(2, 0.5).panned(random.nextDouble(-1, 1)).zoomed(0.5, 0.5))
                    .isEqualTo(whole);
        }
    }
}
