package ropewalk.if1.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Linker;
import ropewalk.lower.Lowering;
import ropewalk.optimise.Optimiser;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Damages OSC's files at random. Each is refused with a CompileError, or passes through the later stages. */
class MutatedIf1Test {
    private static final int MUTANTS_PER_FILE = 60;
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    @Test
    void onlyCompileErrorsEscape() {
        Random random = new Random(2027);
        int accepted = 0;
        int total = 0;
        for (Path file : If1ReaderTest.oscFiles().toList()) {
            List<String> original = Repository.read(file)
                    .replaceAll("\t%(sl|sf|mk)=\\S+", "")
                    .lines()
                    .toList();
            for (int i = 0; i < MUTANTS_PER_FILE; i++, total++) {
                List<String> lines = new ArrayList<>(original);
                for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                    mutate(lines, random);
                }
                String text = String.join("\n", lines);
                List<If1Module> read = new ArrayList<>();
                assertThatCode(() -> linked(text).ifPresent(read::add))
                        .as("%s", text)
                        .doesNotThrowAnyException();
                assertThatCode(() -> read.forEach(MutatedIf1Test::laterStages))
                        .as("%s", text)
                        .doesNotThrowAnyException();
                accepted += read.size();
            }
        }
        assertThat(accepted).isBetween(total / 20, total / 2);
    }

    private static Optional<If1Module> linked(String text) {
        try {
            return Optional.of(Linker.link(List.of(If1Reader.read(new Source("mutant.if1", text)))));
        } catch (CompileError e) {
            return Optional.empty();
        }
    }

    private static void laterStages(If1Module module) {
        If1Reader.read(new Source("written.if1", If1Writer.write(module)));
        for (If1Function function : module.functions()) {
            If1Module optimised = Optimiser.optimise(module, function.name(), true);
            If1Validator.validate(optimised);
            Lowering.lower(module, function.name());
            Lowering.lower(optimised, function.name());
        }
    }

    private static void mutate(List<String> lines, Random random) {
        int at = random.nextInt(lines.size());
        String line = lines.get(at);
        int column = random.nextInt(line.length() + 1);
        switch (random.nextInt(10)) {
            case 0 -> lines.remove(at);
            case 1 -> lines.add(random.nextInt(lines.size()), line);
            case 2 -> Collections.swap(lines, at, random.nextInt(lines.size()));
            case 3 -> lines.set(at, line.substring(0, column));
            case 4 -> lines.set(at, line.substring(0, column) + (char) random.nextInt(300) + line.substring(column));
            case 5 -> lines.set(at, line.replaceFirst("\".*\"", "\"error\""));
            default -> lines.set(at, withAnotherNumber(line, random));
        }
    }

    private static String withAnotherNumber(String line, Random random) {
        List<MatchResult> numbers = NUMBER.matcher(line).results().toList();
        if (numbers.isEmpty()) {
            return line;
        }
        MatchResult chosen = numbers.get(random.nextInt(numbers.size()));
        boolean isOpcode = line.startsWith("N") && chosen.group().length() == 3;
        int other = isOpcode ? 100 + random.nextInt(56) : random.nextInt(random.nextBoolean() ? 7 : 30);
        return line.substring(0, chosen.start()) + other + line.substring(chosen.end());
    }
}
