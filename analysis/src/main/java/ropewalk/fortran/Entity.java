package ropewalk.fortran;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.fortran.syntax.TypeName;
import ropewalk.ir.Expr;
import ropewalk.source.Span;

/** All that is said of one name. It is gathered piece by piece, since any number of statements may add to it. */
final class Entity {
    final String name;
    final Scope owner;
    final Span span;

    /** With COMMON for a member of a common block. */
    final Set<Keyword> attributes = EnumSet.noneOf(Keyword.class);

    /** The starting values, by place in memory. */
    final SortedMap<Integer, Expr> data = new TreeMap<>();

    /** The text that mentioning it mentions too: a statement function's, or the members of a namelist. */
    final List<Phrase> implied = new ArrayList<>();

    @Nullable
    TypeName type;

    List<Term> bounds = List.of();

    @Nullable
    Term initialiser;

    boolean dummy;
    boolean readOnly;

    /** Why nothing that touches it can be analysed. */
    @Nullable
    String obstacle;

    /** The procedure of this file that it names. */
    @Nullable
    Scope procedure;

    /** The dummy arguments of a statement function, whose value is its initialiser. */
    @Nullable
    List<Term.Name> formals;

    /** The entity that stands for its storage: itself, or the first to name the same place in a common block. */
    Entity original = this;

    Entity(String name, Scope owner, Span span) {
        this.name = name;
        this.owner = owner;
        this.span = span;
    }

    boolean is(Keyword attribute) {
        return attributes.contains(attribute);
    }

    boolean isArray() {
        return !bounds.isEmpty();
    }

    boolean isConstant() {
        return is(Keyword.PARAMETER) && !isArray();
    }

    /** Whether it has storage, as a dummy procedure has too. */
    boolean isVariable() {
        return dummy
                || !(isConstant()
                        || procedure != null
                        || !implied.isEmpty()
                        || is(Keyword.EXTERNAL)
                        || is(Keyword.INTRINSIC));
    }

    /** What it refers to, if it is a namelist or a statement function. */
    Stream<Entity> referred() {
        List<String> own = formals == null
                ? List.of()
                : formals.stream().map(Term.Name::name).toList();
        return implied.stream()
                .flatMap(text -> Terms.mentions(text).stream())
                .map(mention -> mention.name().name())
                .filter(used -> !own.contains(used))
                .flatMap(used -> owner.find(used).stream());
    }

    /** Makes it unanalysable, for a reason such as "is a pointer". */
    void obstruct(String reason) {
        if (obstacle == null) {
            obstacle = name + ", which " + reason;
        }
    }
}
