package ropewalk.if1;

import java.util.Arrays;
import java.util.Optional;

/** The simple nodes of IF1, with their numbers in a file and their customary names. */
public enum Opcode {
    A_ADD_H(100, "AAddH"),
    A_ADD_L(101, "AAddL"),
    A_ADJUST(102, "AAdjust"),
    A_BUILD(103, "ABuild"),
    A_CATENATE(104, "ACatenate"),
    A_ELEMENT(105, "AElement"),
    A_FILL(106, "AFill"),
    A_GATHER(107, "AGather"),
    A_IS_EMPTY(108, "AIsEmpty"),
    A_LIM_H(109, "ALimH"),
    A_LIM_L(110, "ALimL"),
    A_REM_H(111, "ARemH"),
    A_REM_L(112, "ARemL"),
    A_REPLACE(113, "AReplace"),
    A_SCATTER(114, "AScatter"),
    A_SET_L(115, "ASetL"),
    A_SIZE(116, "ASize"),
    ABS(117, "Abs"),
    BOOL(119, "Bool"),
    CALL(120, "Call"),
    CHAR(121, "Char"),
    DIV(122, "Div"),
    DOUBLE(123, "Double"),
    EQUAL(124, "Equal"),
    EXP(125, "Exp"),
    FIRST_VALUE(126, "FirstValue"),
    FINAL_VALUE(127, "FinalValue"),
    FLOOR(128, "Floor"),
    INT(129, "Int"),
    IS_ERROR(130, "IsError"),
    LESS(131, "Less"),
    LESS_EQUAL(132, "LessEqual"),
    MAX(133, "Max"),
    MIN(134, "Min"),
    MINUS(135, "Minus"),
    MOD(136, "Mod"),
    NEG(137, "Neg"),
    NO_OP(138, "NoOp"),
    NOT(139, "Not"),
    NOT_EQUAL(140, "NotEqual"),
    PLUS(141, "Plus"),
    RANGE_GENERATE(142, "RangeGenerate"),
    R_BUILD(143, "RBuild"),
    R_ELEMENTS(144, "RElements"),
    R_REPLACE(145, "RReplace"),
    RED_LEFT(146, "RedLeft"),
    RED_RIGHT(147, "RedRight"),
    RED_TREE(148, "RedTree"),
    REDUCE(149, "Reduce"),
    REST_VALUES(150, "RestValues"),
    SINGLE(151, "Single"),
    TIMES(152, "Times"),
    TRUNC(153, "Trunc"),
    PREFIX_SIZE(154, "PrefixSize");

    private final int code;
    private final String title;

    Opcode(int code, String title) {
        this.code = code;
        this.title = title;
    }

    public static Optional<Opcode> withCode(int code) {
        return Arrays.stream(values()).filter(opcode -> opcode.code == code).findFirst();
    }

    /** Whether the node makes a Forall's iterations, and so belongs in its generator graph. */
    public boolean generates() {
        return this == RANGE_GENERATE || this == A_SCATTER;
    }

    public boolean reduces() {
        return this == REDUCE || this == RED_LEFT || this == RED_RIGHT || this == RED_TREE;
    }

    /** Whether the node takes the values of all iterations, and so belongs in a returns graph. */
    public boolean collects() {
        return reduces() || this == A_GATHER || this == FIRST_VALUE || this == FINAL_VALUE || this == REST_VALUES;
    }

    /** The port on which a collecting node takes its values. Its mask, if it has one, is on the next. */
    public int valuesPort() {
        return reduces() ? 3 : this == A_GATHER ? 2 : 1;
    }

    public int code() {
        return code;
    }

    public String title() {
        return title;
    }
}
