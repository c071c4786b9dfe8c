package ropewalk.codegen.c;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Names;
import ropewalk.ir.MathFunction;
import ropewalk.source.Source;
import ropewalk.types.Type;

/** The names that C, the headers that generated code includes, and the support library keep for themselves. */
public final class CNames {
    /** Later standards' keywords and compilers' own are here too, so that the code builds under any {@code -std}. */
    private static final Set<String> KEYWORDS = words("""
            auto break case char const continue default do double else enum extern float for goto if inline int long
            register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while
            alignas alignof bool constexpr false nullptr static_assert thread_local true typeof typeof_unqual
            asm linux unix i386 sun vector pixel defined main NULL offsetof
            """);

    /** The mathematics that the support library's headers declare, which no variable may hide. */
    private static final Set<String> DECLARED = Stream.of(MathFunction.values())
            .flatMap(function -> Stream.of(Type.Scalar.REAL, Type.Scalar.DOUBLE).map(function::nameInC))
            .collect(Collectors.toUnmodifiableSet());

    /** The C library's functions that compilers know even without a header, and may call unasked. */
    private static final Pattern BUILT_IN_MATHEMATICS = Pattern.compile(
            "(c?a?(sin|cos|tan)h?|c?(abs|exp|log|log10|pow|sqrt)|c(arg|imag|real|proj|onj|brt|eil|opysign)|"
                    + "atan2|exp(2|10|m1)|log(2|1p|b)|pow10|ilogb|ldexp|frexp|modf|scalbl?n|scalb|significand|"
                    + "hypot|erfc?|[lt]?gamma|[jy][01n]|sincos|f(abs|loor|mod|dim|ma|max|min|inite)|"
                    + "trunc|(ll?)?(round|rint)|roundeven|nearbyint|rem(ainder|quo)|drem|next(after|toward)|"
                    + "nan|isinf|isnan|signbit)([fl]|[fd]\\d+x?)?(_r)?");

    private static final Pattern OTHER_BUILT_IN =
            Pattern.compile("(ll?|imax)abs|ffs(ll?|imax)?|(is|to)w?(alnum|alpha|ascii|blank|cntrl|digit|graph|"
                    + "lower|print|punct|space|upper|xdigit)|v?(f|sn?)?(printf|scanf)(_unlocked)?|f?put(c|"
                    + "char|s)(_unlocked)?|fwrite(_unlocked)?|[mc]alloc|realloc|aligned_alloc|posix_memalign|"
                    + "alloca|free|abort|exit|fork|exec[lv][ep]?|r?index|b(cmp|copy|zero)|mem(chr|cmp|"
                    + "cpy|pcpy|move|set)|st[rp]n?(cat|cmp|casecmp|cpy|dup|len)|str(r?chr|c?spn|pbrk|"
                    + "str|ftime|fmon)|d?c?gettext|fe(clear|hold|raise|test)except|fe[gs]et(env|exceptflag|"
                    + "round)|feupdateenv");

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
    static Names avoiding(Predicate<String> taken) {
        return new Names(
                name -> RESERVED_START.matcher(name).lookingAt() ? "sisal_" + name : name,
                name -> taken.test(name) || isKeyword(name) || DECLARED.contains(name));
    }

    /** The same, for code among which any header may have been included. */
    public static Names amongHeaders(Predicate<String> taken) {
        return new Names(
                name -> RESERVED_START.matcher(name).lookingAt() ? "own_" + name : name,
                name -> taken.test(name) || isKeyword(name) || OF_APPLICATIONS.contains(name));
    }

    /** The same for functions. */
    static Names ofFunctions(Set<String> taken) {
        return avoiding(name -> taken.contains(name)
                || BUILT_IN_MATHEMATICS.matcher(name).matches()
                || OTHER_BUILT_IN.matcher(name).matches());
    }

    /** Whether a function of the user's could not be declared under this name. */
    static boolean isKeyword(String name) {
        return KEYWORDS.contains(name)
                || OF_HEADERS.matcher(name).matches()
                || name.regionMatches(true, 0, "rw_", 0, 3)
                || !name.matches("[A-Za-z_]\\w*");
    }

    /** What generated files, and a library's functions, are named after. */
    static String stem(String sourceName) {
        return avoiding(HEADERS::contains)
                .fresh(Source.withoutFolder(sourceName).replaceFirst("\\.[^.]*$", ""));
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
