package ropewalk.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.compile.Programs;
import ropewalk.testing.Repository;

class ThesisAnalysisTest {
    private static JsonNode json(String text) throws JsonProcessingException {
        return new ObjectMapper().readTree(text);
    }

    private static JsonNode firstNest(Compilation compilation) throws JsonProcessingException {
        return json(AnalysisJson.of(compilation)).get("nests").get(0);
    }

    static Stream<Map.Entry<String, JsonNode>> expectations() throws JsonProcessingException {
        return json(Repository.read(Repository.path("test-support/data/thesis/expected.json")))
                .propertyStream();
    }

    @ParameterizedTest
    @MethodSource("expectations")
    void agreesWithTheWorkedExamples(Map.Entry<String, JsonNode> example) throws JsonProcessingException {
        JsonNode expected = example.getValue();
        JsonNode nest = firstNest(Programs.thesis(example.getKey()));
        assertThat(nest.get("iterators")).isEqualTo(expected.get("iterators"));
        // Jacobi's expectations leave out x[i,j] itself.
        assertThat(nest.get("references")
                        .valueStream()
                        .filter(reference -> !reference.get("text").asText().equals("x[i,j]")))
                .containsExactlyElementsOf(expected.get("references"));
        List<JsonNode> withoutCopies = nest.get("solutions")
                .valueStream()
                .filter(solution -> solution.get("C").size() == 1
                        && solution.get("C").toString().matches("[\\[\\],01]*"))
                .filter(solution -> solution.get("needs")
                        .valueStream()
                        .allMatch(need -> need.asText().equals("halo")))
                .map(solution -> solution.get("C").get(0))
                .toList();
        assertThat(withoutCopies).containsExactlyInAnyOrderElementsOf(expected.get("solvable_without_copies"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"two-permutations", "case1", "case2"})
    void alignedCopiesReachTheOutermostLoop(String name) throws JsonProcessingException {
        assertThat(firstNest(Programs.thesis(name)).get("solutions").valueStream())
                .filteredOn(solution -> solution.get("C").toString().equals("[[1,0,0]]"))
                .singleElement()
                .extracting(solution -> solution.get("needs").toString())
                .isEqualTo(name.equals("case1") ? "[]" : "[\"realign\"]");
    }

    @Test
    void entriesThatAreNotIntegersAreStrings() throws JsonProcessingException {
        JsonNode reference = firstNest(Programs.main("V", "for i in 1, n returns array of v[2*i + n - 1] end for"))
                .get("references")
                .get(0);
        assertThat(reference.get("f")).isEqualTo(json("[\"n-1\"]"));
        assertThat(reference.get("alignment")).isEqualTo(json("{\"T\": [[\"1/2\"]], \"t\": [\"(-n+1)/2\"]}"));
    }

    @Test
    void theTextShowsEachStepTheFailingEquationAndTheBlocks() {
        Compilation product = Programs.thesis("matmul");
        assertThat(AnalysisText.of(product.with(product.settings()
                        .withParameters(Map.of("n", 100L))
                        .withChoices(Choices.NONE.decomposing("1 0 0")))))
                .contains(
                        "R2 ↔ R3             [1 0 | 1 0; 0 1 | 0 0; 0 0 | 0 1]",
                        "Row 3 reads 0 = [0 1], so no T exists",
                        "no solution for b[k,j]: it does not depend on i, so different processors read the same element (0 = 1 for i)",
                        "* replicate b",
                        "120,000 bytes in 12 messages",
                        "rank 0: i = 1…25",
                        "rank 3: i = 76…100");
    }
}
