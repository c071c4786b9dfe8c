package ropewalk.nest;

import java.util.List;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;

/** The value of an expression where some conditions hold. A wrap-around or a clamp has several; a plain subscript has one. */
public record Piece(List<Constraint> conditions, Affine value) {
    static List<Piece> only(Affine value) {
        return List.of(new Piece(List.of(), value));
    }
}
