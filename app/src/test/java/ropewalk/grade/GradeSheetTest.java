package ropewalk.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GradeSheetTest {
    private static String row(String file, Grade grade) {
        List<String> lines = GradeSheet.of(Map.of(file, grade)).lines().toList();
        assertThat(lines).hasSize(2);
        return lines.get(1);
    }

    @Test
    void nothingBecomesAFormulaOrANumber() {
        for (String name : List.of("=1+1", "+1", "-1", "@SUM(A1)", " =1", "007", "1-2")) {
            assertThat(row(name, Grade.refused(name))).isEqualTo("\"'" + name + "\",fail,,,,,\"'" + name + "\"");
        }
        assertThat(row("\t=1", Grade.refused("a;=1"))).isEqualTo("\"' =1\",fail,,,,,\"a;'=1\"");
    }

    @Test
    void textStaysInItsCell() {
        assertThat(row("Zoë \"Z\", 2.toml", new Grade(null, List.of("C = [1 0; -1 1]\r\n=2", "b"))))
                .isEqualTo("\"Zoë \"\"Z\"\", 2.toml\",fail,,,,,\"C = [1 0; -1 1] =2 | b\"");
    }

    @Test
    void anImbalanceIsNeverRoundedDownToItsBudget() {
        assertThat(row("a", new Grade(new Figures(1000, 2, 1.05001, 3), List.of())))
                .isEqualTo("\"a\",pass,1000,2,1.051,3,\"\"");
    }
}
