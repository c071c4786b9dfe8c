package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import ropewalk.if1.text.If1Writer;
import ropewalk.testing.Repository;

/** Files as editors really save them. */
class SavedFilesTest {
    private static String untidy(String clean) {
        return "\uFEFF" + clean.strip().replace(" ", "\t").replace("\n", " % é 😀\r\n");
    }

    @Test
    void theGraphIsTheSame() {
        String clean = Repository.read(Repository.path("sample-programs/thesis/jacobi.sis"));
        assertThat(If1Writer.write(Programs.compile(untidy(clean))))
                .isEqualTo(If1Writer.write(Programs.compile(clean)));
    }

    @Test
    void errorsAreAtTheSameLinesAndColumns() {
        String clean = "define main, other\nfunction main(returns integer)\n  missing\nend function\n";
        assertThat(Programs.errors(untidy(clean)))
                .extracting(error -> error.span().position())
                .containsExactly("test.sis:1:14", "test.sis:3:3");
    }

    @Test
    void caseIsIgnoredUnderATurkishLocale() {
        Locale original = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr"));
            assertThat(Programs.compile(Programs.around("LET I := min(n, 1) IN MIN(i, I) END LET"))
                            .functions())
                    .hasSize(1);
        } finally {
            Locale.setDefault(original);
        }
    }
}
