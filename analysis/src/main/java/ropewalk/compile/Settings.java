package ropewalk.compile;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.c.Preprocessing;
import ropewalk.choice.Choices;
import ropewalk.cost.CostModel;

/**
 * All that a compilation depends on besides its sources.
 *
 * @param entry the entry function, or null for the one that a pragma names, or else {@code main}
 * @param parameters sizes by name, which rank the plans and never reach the generated code
 * @param plain whether to leave the loops as they are written
 */
public record Settings(
        @Nullable String entry,
        int ranks,
        Map<String, Long> parameters,
        Choices choices,
        boolean plain,
        CostModel costModel,
        Preprocessing preprocessing) {
    public static final Settings DEFAULT =
            new Settings(null, 4, Map.of(), Choices.NONE, false, CostModel.DEFAULT, Preprocessing.NONE);

    public Settings withEntry(@Nullable String other) {
        return new Settings(other, ranks, parameters, choices, plain, costModel, preprocessing);
    }

    public Settings withRanks(int other) {
        return new Settings(entry, other, parameters, choices, plain, costModel, preprocessing);
    }

    public Settings withParameters(Map<String, Long> other) {
        return new Settings(entry, ranks, Map.copyOf(other), choices, plain, costModel, preprocessing);
    }

    public Settings withChoices(Choices other) {
        return new Settings(entry, ranks, parameters, other, plain, costModel, preprocessing);
    }

    public Settings withPlain(boolean other) {
        return new Settings(entry, ranks, parameters, choices, other, costModel, preprocessing);
    }

    public Settings withCostModel(CostModel other) {
        return new Settings(entry, ranks, parameters, choices, plain, other, preprocessing);
    }

    public Settings withPreprocessing(Preprocessing other) {
        return new Settings(entry, ranks, parameters, choices, plain, costModel, other);
    }
}
