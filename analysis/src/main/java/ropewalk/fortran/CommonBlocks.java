package ropewalk.fortran;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes one variable of the members that stand at the same place in a common block. From the first place at which two
 * units disagree on a type or a shape, members may overlap in any way, and are unanalysable.
 */
final class CommonBlocks {
    private CommonBlocks() {}

    static void unify(List<Scope> scopes, Variables variables) {
        Map<String, List<List<Entity>>> blocks = new LinkedHashMap<>();
        for (Scope scope : scopes) {
            scope.commons.forEach((name, members) ->
                    blocks.computeIfAbsent(name, key -> new ArrayList<>()).add(members));
        }
        blocks.values().stream().filter(views -> views.size() > 1).forEach(views -> unifyBlock(views, variables));
    }

    private static void unifyBlock(List<List<Entity>> views, Variables variables) {
        boolean agreed = true;
        int longest = views.stream().mapToInt(List::size).max().orElse(0);
        for (int place = 0; place < longest; place++) {
            List<Entity> members = at(views, place);
            Entity first = members.get(0);
            Optional<Layout> layout = variables.layoutIfKnown(first);
            agreed &= layout.isPresent()
                    && members.stream().allMatch(member -> layout.equals(variables.layoutIfKnown(member)));
            for (Entity member : members) {
                if (agreed) {
                    member.original = first;
                } else {
                    member.obstruct("is in a common block that two units may lay out differently");
                }
            }
        }
    }

    private static List<Entity> at(List<List<Entity>> views, int place) {
        return views.stream()
                .filter(view -> place < view.size())
                .map(view -> view.get(place))
                .toList();
    }
}
