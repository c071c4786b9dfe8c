package ropewalk.launch;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import ropewalk.codegen.GeneratedProgram;

/** A program in Java, and what the user was told while it was planned: all that a repeated run needs. */
public record Translation(GeneratedProgram program, String remarks) {
    static Translation of(Map<String, byte[]> entries) {
        return new Translation(
                new GeneratedProgram(text(entries, "class"), text(entries, "text")), text(entries, "remarks"));
    }

    Map<String, byte[]> entries() {
        return Map.of(
                "class", program.className().getBytes(StandardCharsets.UTF_8),
                "text", program.text().getBytes(StandardCharsets.UTF_8),
                "remarks", remarks.getBytes(StandardCharsets.UTF_8));
    }

    private static String text(Map<String, byte[]> entries, String name) {
        return new String(Objects.requireNonNull(entries.get(name)), StandardCharsets.UTF_8);
    }
}
