package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import ropewalk.ir.Expr;
import ropewalk.sets.Affine;
import ropewalk.types.Type;

class FormsTest {
    @Test
    void aNameWithAConstantValueKeepsItsTerm() {
        Forms forms = new Forms(Type.Scalar.INTEGER, name -> Expr.Constant.of(1));
        assertThat(forms.of(Affine.variable("k").times(6).plus(4))).isEqualTo(Expr.Constant.of(10));
    }
}
