package ropewalk.nest;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.math3.fraction.BigFraction;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.sets.Affine;

/** What alignment and decomposition need of a nest, whether it is a forall or loops of an imperative program. */
public interface LoopSpace {
    String id();

    /** One for each column of F, L and C. */
    List<String> iterators();

    List<Reference> references();

    /** The number of leading loops that a C may spread. */
    int distributableDepth();

    /** Why no C spreads one of the loops after those. */
    String whyLocal(int loop);

    /** Why a C would change the results, as a clause. */
    Optional<String> forbids(Matrix c);

    /** Whether the ranks must combine partial results under a C. */
    boolean reduces(Matrix c);

    /** Rows of C that the dependences suggest, and that the references alone may not. */
    default List<Matrix> suggested() {
        return List.of();
    }

    /** L. */
    Matrix writeMatrix();

    /** l. */
    default List<Affine> writeOffset() {
        return Collections.nCopies(writeMatrix().rows(), Affine.of(0));
    }

    /** The name by which the user knows an array. */
    String nameOf(Variable array);

    /** The arrays of the references, each once, in order of first use. */
    default List<Variable> arrays() {
        return references().stream().map(Reference::array).distinct().toList();
    }

    default List<Reference> referencesTo(Variable array) {
        return references().stream()
                .filter(reference -> reference.array().equals(array))
                .toList();
    }

    /** F, with a row of zeros for a subscript that is not affine. */
    default Matrix accessMatrix(Reference reference) {
        List<Affine> forms = typicalSubscripts(reference);
        return Matrix.of(
                forms.size(),
                iterators().size(),
                (row, column) ->
                        new BigFraction(forms.get(row).coefficient(iterators().get(column))));
    }

    /** f. */
    default List<Affine> accessOffset(Reference reference) {
        Map<String, Affine> origin = iterators().stream().collect(Collectors.toMap(name -> name, name -> Affine.of(0)));
        return typicalSubscripts(reference).stream()
                .map(form -> form.substitute(origin))
                .toList();
    }

    /** F·i + f. */
    default List<Affine> typicalSubscripts(Reference reference) {
        return reference.subscripts().stream()
                .map(subscript ->
                        subscript instanceof Subscript.Traced traced ? traced.typical(iterators()) : Affine.of(0))
                .toList();
    }
}
