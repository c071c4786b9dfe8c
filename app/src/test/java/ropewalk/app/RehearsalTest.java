package ropewalk.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    /** The launcher ignores a failure, which would show only as slower starts. */
    @Test
    void everyCallSucceeds(@TempDir Path folder) throws IOException {
        assertThat(Rehearsal.failures(folder)).isEmpty();
    }
}
