package ropewalk.sisal.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comments of the form {@code %$key=name,name}. Keys that mean nothing to Ropewalk are plain comments. */
public final class Pragmas {
    /** A function that a pragma names, at an offset in its comment. */
    public record Mention(boolean entry, String name, int offset) {}

    private static final Pattern PRAGMA = Pattern.compile("%\\$\\s*(\\w+)\\s*=\\s*([\\w\\s,]*)");
    private static final Pattern NAME = Pattern.compile("(?:^|,)\\s*(\\w+)");

    private final List<String> entries = new ArrayList<>();
    private final List<String> foreign = new ArrayList<>();

    Pragmas(List<String> comments) {
        for (String comment : comments) {
            mentionsIn(comment).forEach(mention -> (mention.entry() ? entries : foreign).add(mention.name()));
        }
    }

    public static List<Mention> mentionsIn(String comment) {
        Matcher pragma = PRAGMA.matcher(comment);
        if (!pragma.lookingAt() || !pragma.group(1).matches("(?i)entry|c")) {
            return List.of();
        }
        boolean entry = pragma.group(1).equalsIgnoreCase("entry");
        return NAME.matcher(pragma.group(2))
                .results()
                .map(name -> new Mention(entry, name.group(1), pragma.start(2) + name.start(1)))
                .toList();
    }

    Optional<String> entry() {
        return entries.stream().findFirst();
    }

    boolean isForeign(Name function) {
        return foreign.stream().anyMatch(function.text()::equalsIgnoreCase);
    }
}
