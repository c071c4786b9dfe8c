package ropewalk.parsing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ropewalk.fortran.FortranReader;
import ropewalk.fortran.FortranTokens;
import ropewalk.looplanguage.LoopReader;
import ropewalk.looplanguage.LoopTokens;
import ropewalk.sisal.SisalTokens.Lexeme;
import ropewalk.source.CompileError;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Damaged Fortran and loop language are read or refused, and can be coloured. {@code -Dmutants=N} tries more. */
class MutatedLoopsTest {
    private static final Pattern PIECE = Pattern.compile("\\w+|\\s+|.");

    @ParameterizedTest
    @EnumSource(names = {"FIXED_FORTRAN", "FREE_FORTRAN", "LOOP"})
    void onlyCompileErrorsEscape(Language language) {
        String suffix = "." + language.extensions().get(0);
        List<Path> files = Stream.of("loops", "fortran", "loop-language")
                .flatMap(folder -> Repository.files("test-support/data/" + folder, suffix).stream())
                .toList();
        List<List<String>> samples = files.stream()
                .map(file -> PIECE.matcher(Repository.read(file))
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .toList();
        Random random = new Random(2027);
        int rounds = Integer.getInteger("mutants", 500);
        List<Integer> accepted = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            List<String> pieces = new ArrayList<>(samples.get(round % samples.size()));
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                mutate(pieces, random);
            }
            Source source = new Source("mutant" + suffix, String.join("", pieces));
            assertThatCode(() -> {
                        colour(source);
                        accepted.add(isAccepted(source) ? 1 : 0);
                    })
                    .as("%s", source.text())
                    .doesNotThrowAnyException();
        }
        assertThat(accepted).contains(0, 1);
    }

    private static void colour(Source source) {
        int end = 0;
        for (Lexeme lexeme : source.language().isFortran()
                ? FortranTokens.of(source.text(), source.language())
                : LoopTokens.of(source.text())) {
            if (lexeme.start() < end
                    || lexeme.end() <= lexeme.start()
                    || lexeme.end() > source.text().length()) {
                throw new AssertionError(lexeme + " is out of place");
            }
            end = lexeme.end();
        }
    }

    private static boolean isAccepted(Source source) {
        try {
            return !(source.language().isFortran() ? FortranReader.read(source) : LoopReader.read(source))
                    .procedures()
                    .isEmpty();
        } catch (CompileError refusal) {
            return false;
        }
    }

    private static void mutate(List<String> pieces, Random random) {
        int at = random.nextInt(pieces.size());
        String other = pieces.get(random.nextInt(pieces.size()));
        switch (random.nextInt(7)) {
            case 0 -> pieces.set(at, "");
            case 1 -> pieces.add(at, other);
            case 2 -> pieces.add(at, Character.toString(random.nextInt(random.nextBoolean() ? 128 : 0x1F700)));
            case 3 -> {
                int from = random.nextInt(pieces.size());
                pieces.add(
                        at, String.join("", pieces.subList(from, Math.min(pieces.size(), from + random.nextInt(20)))));
            }
            default -> {
                // A word for a word mostly still parses, and so reaches the later stages.
                List<String> words =
                        pieces.stream().filter(MutatedLoopsTest::isWord).toList();
                while (at + 1 < pieces.size() && !isWord(pieces.get(at))) {
                    at++;
                }
                pieces.set(at, words.get(random.nextInt(words.size())));
            }
        }
    }

    private static boolean isWord(String piece) {
        return !piece.isEmpty() && Character.isLetterOrDigit(piece.charAt(0));
    }
}
