package ropewalk.sisal.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comments of the form {@code %$key=name,name}. Keys that mean nothing to Ropewalk are plain comments. */
final class Pragmas {
    private static final Pattern PRAGMA = Pattern.compile("%\\$\\s*(\\w+)\\s*=\\s*([\\w\\s,]*)");
    private static final Pattern NAME = Pattern.compile("(?:^|,)\\s*(\\w+)");

    private final List<String> entries = new ArrayList<>();
    private final List<String> foreign = new ArrayList<>();

    Pragmas(List<String> comments) {
        for (String comment : comments) {
            Matcher pragma = PRAGMA.matcher(comment);
            if (pragma.lookingAt()) {
                List<String> names = NAME.matcher(pragma.group(2))
                        .results()
                        .map(name -> name.group(1))
                        .toList();
                if (pragma.group(1).equalsIgnoreCase("entry")) {
                    entries.addAll(names);
                } else if (pragma.group(1).equalsIgnoreCase("c")) {
                    foreign.addAll(names);
                }
            }
        }
    }

    Optional<String> entry() {
        return entries.stream().findFirst();
    }

    boolean isForeign(Name function) {
        return foreign.stream().anyMatch(function.text()::equalsIgnoreCase);
    }
}
