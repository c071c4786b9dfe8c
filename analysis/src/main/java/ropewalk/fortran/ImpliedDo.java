package ropewalk.fortran;

import java.util.List;
import java.util.Optional;
import ropewalk.fortran.syntax.Term;

/** {@code (items, counter = first, last, step)}. With no items, it is also the control of a DO statement. */
record ImpliedDo(List<Term> items, Term.Name counter, Term first, Term last, Term step) {
    static Optional<ImpliedDo> of(Term term) {
        return term instanceof Term.Group group ? of(group.items()) : Optional.empty();
    }

    static Optional<ImpliedDo> of(List<Term> terms) {
        for (int at = Math.max(0, terms.size() - 3); at < terms.size() - 1; at++) {
            if (terms.get(at) instanceof Term.Named start) {
                Term step = at + 2 < terms.size() ? terms.get(at + 2) : new Term.Numeral("1", start.span());
                return Optional.of(
                        new ImpliedDo(terms.subList(0, at), start.name(), start.value(), terms.get(at + 1), step));
            }
        }
        return Optional.empty();
    }
}
