package ropewalk.sisal;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypeErrorsTest {
    static Stream<Arguments> expressions() {
        return Programs.table("""
                »total
                    the name 'total' is not defined
                »main + 1
                    'main' is a function; call it with its arguments in parentheses
                »v(1)
                    'v' is a value, not a function; a subscript is written in square brackets
                integer(»sqrt(x))
                    the function 'sqrt' is not defined; declare it with 'global sqrt(x: real returns real)'
                »x
                    the result of 'main' must be integer, but this is real
                let a := 1 in »x end let
                    the result of 'main' must be integer, but this is real
                »n, n
                    'main' returns 1 value, but this gives 2
                n »+ x
                    '+' needs two operands of one type, but has integer and real; convert one with real(...)
                if v »= v then 1 else 0 end if
                    '=' needs two numbers, characters or booleans, but has array[integer] and array[integer]
                if true »+ true then 1 else 0 end if
                    '+' needs two numbers, but has boolean and boolean
                if true »|| false then 1 else 0 end if
                    '||' needs two arrays or streams, but has boolean and boolean; 'or' is written '|'
                -»p
                    the operand of '-' must be integer, real or double_real, but this is Point
                if ~»n then 1 else 0 end if
                    the operand of '~' must be boolean, but this is integer
                »(1, 2) + 3
                    one value is needed here, but this gives 2
                »2147483648
                    this number is too large for an integer, which ends at 2147483647
                integer(»1e50)
                    this number is too large for a real; a double_real has d in place of e, as in 1d50
                integer(»'ab')
                    a character constant holds one byte, but this has 2; a string is written in double quotes
                integer(»'\\400')
                    the escape \\400 is too large for a character, which ends at \\377
                integer(»n)
                    the argument of 'integer' must be real or double_real or character, but this is integer
                mod(»x, 2)
                    argument 1 of 'mod' must be integer, but this is real
                max(n, »x)
                    argument 2 of 'max' must be integer, like the first, but this is real
                »max(1, 2, 3)
                    'max' takes 2 arguments, but is given 3
                exp(2, »x)
                    argument 2 of 'exp' must be integer, but this is real
                array_size(array_addh(v, »x))
                    argument 2 of 'array_addh' must be integer, but this is real
                stream_first(»v)
                    the argument of 'stream_first' must be a stream, but this is array[integer]
                main(n, »n, v, m, p, s)
                    argument 'x' of 'main' must be real, but this is integer
                v[»x]
                    a subscript must be integer, but this is real
                n[»1]
                    only an array takes a subscript, but 'n' is integer
                m[1, 2, »3]
                    only an array takes a subscript, but this one is applied to integer
                m[1, 2: »x][1, 1]
                    an element of array[integer] must be integer, but this is real
                array[1: 1, »x, x][1]
                    an element of array[integer] must be integer, but this is real
                »array[][1]
                    an empty array needs the name of its type, as in array Items []
                array »Point [1: p][1].x
                    after 'array' comes the type of the whole array, but 'Point' is Point
                p.»z
                    the record has no field 'z'; it has x, y
                n.»x
                    only a record has fields, but 'x' is taken from integer
                record Point [»y: 1; x: 2].x
                    the fields of 'Point' must be given in their order: x, y
                »record Point [x: 1].x
                    the field 'y' of 'Point' is missing
                record [a: 1; »A: 2].a
                    the field 'A' is given twice
                (p replace [x: »x]).x
                    the field 'x' must be integer, but this is real
                if is »square(s) then 1 else 0 end if
                    the union has no tag 'square'; it has none, side, radius
                if is none(union Shape [»side]) then 1 else 0 end if
                    the tag 'side' needs a value of type integer
                tagcase »n tag a: 1 end tagcase
                    the value after 'tagcase' must be a union, but this is integer
                tagcase s tag side, »radius: 1 otherwise: 2 end tagcase
                    tags that share an arm must have one type, but 'side' is integer and 'radius' is real
                tagcase s tag side: 1 tag »side: 2 otherwise: 3 end tagcase
                    the tag 'side' already has an arm
                tagcase k := s tag none: 1 otherwise: »k end tagcase
                    'k' has no value after 'otherwise', where the tag is not known
                if n > 0 then 1 elseif n < 0 then »1, 2 else 3 end if
                    the first arm of the 'if' gives 1 value, but this one gives 2
                let n := »n + 1 in n end let
                    'n' is used before it has its value: the definition on line 5 holds for the whole list
                let a: real := »1 in 2 end let
                    the value of 'a' must be real, but this is integer
                let a: integer in »a end let
                    'a' is declared, but never given a value
                let a: »Whole := 1 in a end let
                    the type 'Whole' is not defined
                for i in »n returns value of i end for
                    after 'in' comes a range such as 1, n, an array or a stream, but this is integer
                for i in 1, »x returns value of i end for
                    a bound of a range must be integer, but this is real
                for e in v at i, »j returns value of e + j end for
                    there are 2 names after 'at', but array[integer] has 1 dimension
                for i in 1, n dot j in 1, »i returns value of j end for
                    the name 'i' is not defined
                for e in m at »i, j dot k in v returns value of e end for
                    several names after 'at' make a cross, which cannot be mixed with 'dot'
                for i in 1, n »i := i + 1 returns value of i end for
                    the loop already has a name 'i'
                for i in 1, n returns value of sum »v end for
                    the operand of 'sum' must be a number or a boolean, but this is array[integer]
                for i in 1, n returns value of i when »i end for
                    the test after 'when' must be boolean, but this is integer
                for r in m returns value of »right catenate r end for[1]
                    'catenate' may be 'left' or 'tree', but not 'right'
                for i in 1, n returns value of »old i end for
                    'old' needs a name that an enclosing 'for initial' loop carries, and 'i' is not one
                for initial i := 1 while i < n repeat i := »i + 1 returns value of i end for
                    'i' has no value yet in this iteration; its last one is 'old i'
                for initial i := 1 while i < n repeat i := »x returns array of i end for[1]
                    'i', like its initial value, must be integer, but this is real
                for initial i := 1 while »old i < n repeat i := old i + 1 returns value of i end for
                    'old' cannot be used in a test before 'repeat': the first iteration has none
                for initial i := 1 while i < n repeat i := old i + 1 returns value of sum »old i end for
                    'old' cannot be used after 'returns': the first iteration has none
                for initial i := 1; c := 2 while i < n repeat i := old i + »old c returns value of i end for
                    'c' never changes in this loop, so write it without 'old'
                for initial i := 1 while i < n repeat t := 1; i := »old t returns value of i end for
                    't' has no old value, because it is not defined after 'initial'
                for initial i := 1 while i < n repeat t := 1; i := old i + t returns value of »t end for
                    't' cannot be used after 'returns', because it is not defined after 'initial'
                """);
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void namesTheCauseInAnExpression(String marked, String message) {
        Programs.assertRefused(Programs.around(marked), message);
    }

    static Stream<Arguments> declarations() {
        return Programs.table("""
                type T = integer; type »T = real
                    the type 'T' is defined twice
                type »A = B; type B = A
                    the type 'A' is defined as itself
                type »A = record[b: B]; type B = record[a: A]
                    the record 'A' holds itself, so no value of it could end; put a union between
                type A = union[b: B; c: »Missing]; type B = array[A] function f(b: B returns B) b end function
                    the type 'Missing' is not defined
                type R = record[a: integer; »A: real]
                    there is already a field named 'A'
                function f(a, »a: integer returns integer) 1 end function
                    there is already a parameter named 'a'
                function f(returns integer) 1 end function function »F(returns integer) 2 end function
                    there is already a function named 'F'
                forward function »f(returns integer)
                    'f' is declared forward, but never defined
                forward function f(returns integer) function »f(returns real) 1.0 end function
                    'f' was declared as function(returns integer), but is defined as function(returns real)
                function f(returns integer) »main() end function
                    'main' is called before its definition on line 3; move that up, or declare it first with 'forward function'
                function f(n: integer returns integer) function g(returns integer) »n end function g() end function
                    an inner function cannot see 'n' of the function around it; pass it as an argument
                , »other
                    'other' is listed after 'define', but the file has no such function
                """);
    }

    @ParameterizedTest
    @MethodSource("declarations")
    void namesTheCauseInADeclaration(String marked, String message) {
        Programs.assertRefused("define main\n" + marked + "\nfunction main(returns integer) 0 end function", message);
    }

    @Test
    void reportsIndependentErrorsButNotTheirConsequences() {
        Programs.assertRefused(
                Programs.around("""
                let a := »one + »two;
                    b := a * 2;
                    c := for i in 1, a returns array of i + »three end for;
                    d := for initial k := b while k < »four repeat k := old k + »five returns value of k end for
                in if »n then c[b] + d else »six end if
                end let"""),
                "the name 'one' is not defined",
                "the name 'two' is not defined",
                "the name 'three' is not defined",
                "the name 'four' is not defined",
                "the name 'five' is not defined",
                "the test of an 'if' must be boolean, but this is integer",
                "the name 'six' is not defined");
    }
}
