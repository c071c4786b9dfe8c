package ropewalk.codegen.c;

import java.util.Set;
import java.util.regex.Pattern;
import ropewalk.codegen.printer.Names;

/** The names that C, the headers that generated code includes, and the support library keep for themselves. */
final class CNames {
    /** Later standards' keywords and compilers' own are here too, so that the code builds under any {@code -std}. */
    private static final Set<String> KEYWORDS = words("""
            auto break case char const continue default do double else enum extern float for goto if inline int long
            register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while
            alignas alignof bool constexpr false nullptr static_assert thread_local true typeof typeof_unqual
            asm linux unix i386 sun vector pixel defined main NULL offsetof
            """);

    /** What the headers declare, and what a compiler calls unasked. */
    private static final Set<String> FUNCTIONS = words("""
            sqrt sin cos tan asin acos atan atan2 log log10 exp pow floor fabs fabsf copysign
            sqrtf floorf sincos cexp memcpy memmove memset memcmp bcmp bzero strlen
            """);

    private static final Pattern OF_HEADERS = Pattern.compile(".*_t|AT\\d*|[A-Z0-9_]+_(MIN|MAX|WIDTH|C)");
    private static final Pattern RESERVED_START = Pattern.compile("$|[\\d_]|(?i:rw|[opq]?mpi(ch|[xor])?|opal)(_|$)");

    /** An application may include a library's header after any other, or from C++. */
    static final Set<String> OF_APPLICATIONS = words("""
            I EOF errno stdin stdout stderr complex imaginary noreturn NAN INFINITY and or not xor bitand bitor compl
            catch class concept delete explicit export friend mutable namespace new noexcept operator private protected
            public requires template this throw try typeid typename using virtual
            """);

    /** A header of one of these names would hide another. */
    private static final Set<String> HEADERS = words("""
            ropewalk assert ctype errno features fcntl limits locale math pthread sched setjmp signal stdarg stdbool
            stddef stdint stdio stdlib string strings time unistd complex alloca endian
            """);

    private CNames() {}

    /** A namespace in which these names are taken as well. */
    static Names avoiding(Set<String> taken) {
        return new Names(
                name -> RESERVED_START.matcher(name).lookingAt() ? "sisal_" + name : name,
                name -> taken.contains(name) || isKeyword(name) || FUNCTIONS.contains(name));
    }

    /** Whether a function of the user's could not be declared under this name. */
    static boolean isKeyword(String name) {
        return KEYWORDS.contains(name)
                || OF_HEADERS.matcher(name).matches()
                || name.regionMatches(true, 0, "rw_", 0, 3)
                || !name.matches("[A-Za-z_]\\w*");
    }

    /** The source's name without its folder. */
    static String file(String sourceName) {
        return sourceName.replaceFirst("(?s).*[/\\\\]", "");
    }

    /** What generated files, and a library's functions, are named after. */
    static String stem(String sourceName) {
        return avoiding(HEADERS).fresh(file(sourceName).replaceFirst("\\.[^.]*$", ""));
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
