package ropewalk.sisal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import ropewalk.source.Lexeme;

class SisalTokensTest {
    private static List<String> pieces(String text) {
        return SisalTokens.of(text).stream()
                .map(token -> token.kind() + " " + text.substring(token.start(), token.end()))
                .toList();
    }

    @Test
    void tellsTheKindsApart() {
        assertThat(pieces("% 😀\r\nLET max: array[Real] := max(1.5d0, '%') array of \"open"))
                .containsExactly(
                        "COMMENT % 😀",
                        "KEYWORD LET",
                        "NAME max",
                        "OPERATOR :",
                        "TYPE array",
                        "OPERATOR [",
                        "TYPE Real",
                        "OPERATOR ]",
                        "OPERATOR :=",
                        "BUILT_IN max",
                        "OPERATOR (",
                        "NUMBER 1.5d0",
                        "OPERATOR ,",
                        "STRING '%'",
                        "OPERATOR )",
                        "KEYWORD array",
                        "KEYWORD of",
                        "STRING \"open");
    }

    @Test
    void anyTextIsCutIntoOrderedPieces() {
        Random random = new Random(1);
        String alphabet = "a1.e'\"\\%\n\r @é\uD83D\uDE00\uFFFF\0";
        for (int round = 0; round < 500; round++) {
            String text = random.ints(20, 0, alphabet.length())
                    .mapToObj(i -> alphabet.substring(i, i + 1))
                    .collect(joining());
            int end = 0;
            for (Lexeme token : SisalTokens.of(text)) {
                assertThat(token.start()).isBetween(end, token.end() - 1);
                end = token.end();
            }
            assertThat(end).isLessThanOrEqualTo(text.length());
        }
    }
}
