package ropewalk.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Compares FIBRE by tokens, since OSC's layout is irregular and it prints only seven digits. */
public final class FibreText {
    private static final Pattern TOKEN =
            Pattern.compile("#.*|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])+'|[-+.\\w]+|\\S");
    private static final Pattern FLOATING = Pattern.compile("-?\\d\\.\\d+e[-+]\\d+");
    private static final double RELATIVE_TOLERANCE = 2e-6;

    private FibreText() {}

    public static void assertSameValues(String actual, String expected) {
        List<String> got = tokens(actual);
        List<String> wanted = tokens(expected);
        assertThat(got).as("expected%n%s%nbut got%n%s", expected, actual).hasSameSizeAs(wanted);
        for (int i = 0; i < wanted.size(); i++) {
            if (FLOATING.matcher(wanted.get(i)).matches()
                    && FLOATING.matcher(got.get(i)).matches()) {
                double value = Double.parseDouble(wanted.get(i));
                assertThat(Double.parseDouble(got.get(i)))
                        .as("token %d of%n%s", i, actual)
                        .isCloseTo(value, within(Math.abs(value) * RELATIVE_TOLERANCE));
            } else {
                assertThat(got.get(i)).as("token %d of%n%s", i, actual).isEqualTo(wanted.get(i));
            }
        }
    }

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("#"))
                .toList();
    }
}
