package ropewalk.sisal.translate;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * What a name stands for.
 *
 * @param span the name where it is defined; for a built-in function, where it is called
 * @param type null if its definition is faulty
 * @param parameters the names of a function's parameters
 */
public record Symbol(Kind kind, Span span, @Nullable Type type, List<String> parameters) {
    public enum Kind {
        VALUE,
        PARAMETER,
        FUNCTION,
        BUILT_IN,
        TYPE,
        FIELD,
        TAG;

        public String noun() {
            return this == BUILT_IN ? "built-in function" : name().toLowerCase(Locale.ROOT);
        }
    }

    public String name() {
        return span.text();
    }
}
