package ropewalk.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ropewalk.runtime.FibreType.Form;
import ropewalk.runtime.FibreType.Part;

/** What a program reads and what it prints. */
public record Signature(List<Part> parameters, List<FibreType> results) {
    /**
     * Parses {@link SpmdProgram#signature()}: a SISAL function header in which {@code #1=} labels a type and {@code #1}
     * refers back to it, such as {@code n: integer, a: #1=array[#1] returns real, boolean}.
     */
    public static Signature parse(String text) {
        return new Parser(text).signature();
    }

    private static final class Parser {
        private static final Pattern TOKEN = Pattern.compile("#?\\w+:?|\\S");

        private final Deque<String> tokens = new ArrayDeque<>();
        private final Map<String, FibreType> labelled = new HashMap<>();

        Parser(String text) {
            TOKEN.matcher(text).results().map(MatchResult::group).forEach(tokens::add);
        }

        Signature signature() {
            List<Part> parameters = new ArrayList<>();
            while (!accept("returns")) {
                parameters.add(part());
                accept(",");
            }
            List<FibreType> results = new ArrayList<>();
            while (!tokens.isEmpty()) {
                results.add(type());
                accept(",");
            }
            return new Signature(List.copyOf(parameters), List.copyOf(results));
        }

        private Part part() {
            return new Part(tokens.remove().replace(":", ""), type());
        }

        private FibreType type() {
            String label = tokens.element().startsWith("#") ? tokens.remove() : "";
            if (!label.isEmpty() && !accept("=")) {
                return Objects.requireNonNull(labelled.get(label), label);
            }
            FibreType type = new FibreType(Form.valueOf(tokens.remove().toUpperCase(Locale.ROOT)));
            labelled.put(label, type);
            if (accept("[")) {
                while (!accept("]")) {
                    type.add(type.isSequence() ? new Part("", type()) : part());
                    accept(";");
                }
            }
            return type;
        }

        private boolean accept(String token) {
            boolean found = token.equals(tokens.peek());
            if (found) {
                tokens.remove();
            }
            return found;
        }
    }
}
