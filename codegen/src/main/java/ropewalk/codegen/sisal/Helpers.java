package ropewalk.codegen.sisal;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.codegen.sisal.printer.Expressions;
import ropewalk.codegen.sisal.printer.SisalFile;
import ropewalk.codegen.sisal.printer.Text;
import ropewalk.if1.MessageGlobal;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Variable;
import ropewalk.nest.Shape;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The functions that are the same under every plan. Each is written, for one type of array, when it is first asked for. */
final class Helpers {
    private final SisalFile file;
    private @Nullable String runs;

    Helpers(SisalFile file) {
        this.file = file;
    }

    /** The name of the type that lists the elements of a message. */
    String runs() {
        if (runs == null) {
            runs = file.types()
                    .declare("Runs", "array[array[integer]]", "Each: the subscripts of a row, then a range in it.");
        }
        return runs;
    }

    /** {@code (rank, size, low, high)}: the first and last virtual processor of a rank's block. */
    String block() {
        return file.helper("sm_block", () -> """
                % The block of the virtual processors low..high that one rank has. It may be empty.
                function sm_block(rank, size, low, high: integer returns integer, integer)
                  let b := (max(0, high - low + 1) + size - 1) / size
                  in low + rank * b, min(high, low + (rank + 1) * b - 1)
                  end let
                end function
                """);
    }

    /** {@code (rank, size, low, high, from, to)}: the same, for the virtual processors from..to. */
    String part() {
        block();
        return file.helper("sm_part", () -> """
                % A rank's part of from..to, when low..high is cut into blocks. The outer ranks take what lies beyond.
                function sm_part(rank, size, low, high, from, to: integer returns integer, integer)
                  let first, last := sm_block(rank, size, low, high)
                  in if rank = 0 then from else max(from, min(first, max(low, high + 1))) end if,
                     if rank = size - 1 then to else min(to, max(last, low - 1)) end if
                  end let
                end function
                """);
    }

    /** The lowest or highest index that any row of an array has in a dimension, counted from 0. */
    Expr bound(Expr array, int dimension, boolean upper) {
        if (dimension == 0) {
            return upper ? Exprs.upperBound(array) : Exprs.lowerBound(array);
        }
        String name = "sm_" + (upper ? "high" : "low") + (dimension + 1) + "_" + suffix(array.type());
        file.helper(
                name,
                () -> fill(
                        """
                        % The {end}est subscript {number} of any row.
                        function {name}(x: {T} returns integer)
                          let rows, bound := for row in x at {path}
                                             returns value of sum 1
                                                     value of {extreme}(row)
                                             end for
                          in if rows = 0 then {none} else bound end if
                          end let
                        end function
                        """,
                        array.type(),
                        Map.of(
                                "name",
                                name,
                                "end",
                                upper ? "high" : "low",
                                "number",
                                String.valueOf(dimension + 1),
                                "path",
                                listed(dimension, "a%d"),
                                "extreme",
                                upper ? "greatest array_limh" : "least array_liml",
                                "none",
                                upper ? "0" : "1")));
        return Expr.Apply.of(new Operation.Support(name), Type.Scalar.INTEGER, array);
    }

    /** {@code (x)}: an array with the same bounds and none of the values. */
    String blank(Type array) {
        return file.helper("sm_blank" + suffix(array), () -> {
            int rows = Shape.rankOf(array) - 1;
            String row = "array_fill(array_liml(%1$s), array_limh(%1$s), {zero})".formatted(rows == 0 ? "x" : "row");
            String body = rows == 0
                    ? row
                    : "for row in x at " + listed(rows, "a%d") + "\n  returns array of " + row + "\n  end for";
            return fill("""
                    % An array with the bounds of x, and none of its values.
                    function sm_blank{S}(x: {T} returns {T})
                    """ + "  " + body + "\nend function\n", array, Map.of());
        });
    }

    /** What stands in an array for an element that another rank has. */
    static Expr zero(Type.Scalar scalar) {
        return Exprs.number(scalar, 0);
    }

    /** {@code (x, outgoing, incoming, label, dep)}: x with the incoming elements, after sending the outgoing ones. */
    String exchange(Type array) {
        file.helper("sm_count", () -> """
                %% The number of elements in some runs.
                function sm_count(runs: %s returns integer)
                  for r in runs
                  returns value of sum max(0, r[array_limh(r)] - r[array_limh(r) - 1] + 1)
                  end for
                end function
                """.formatted(runs()));
        within(array);
        file.helper(
                "sm_put" + suffix(array),
                () -> fill("""
                % Sends some elements of x in one message, if there are any.
                function sm_put{S}(x: {T}; runs: {Runs}; target, label, dep: integer returns integer)
                  let buffer := for r in runs
                                returns value of catenate for j in {from}, {to} returns array of x[{row}j] end for
                                end for
                  in if array_size(buffer) = 0 then dep
                     else {send}(buffer, array_size(buffer), target, label, dep)
                     end if
                  end let
                end function
                """, array, Map.of("send", global(MessageGlobal.Action.SEND, array))));
        file.helper(
                "sm_get" + suffix(array),
                () -> fill("""
                % Receives that message, and gives x with its elements in their places.
                function sm_get{S}(x: {T}; runs: {Runs}; source, label, dep: integer returns integer, {T})
                  if sm_count(runs) = 0 then dep, x
                  else
                    let received, buffer := {receive}(sm_count(runs), source, label, dep)
                    in received,
                       for initial
                         y := x; k := 0; n := 1; r := runs[1]; j := {from}
                       while k < array_size(buffer) repeat
                         y, k, n, r, j :=
                           if old j <= old {to} then
                             old y[{oldRow}old j: buffer[old k + 1]], old k + 1, old n, old r, old j + 1
                           else old y, old k, old n + 1, runs[old n + 1], runs[old n + 1, {rank}]
                           end if
                       returns value of y
                       end for
                    end let
                  end if
                end function
                """, array, Map.of("receive", global(MessageGlobal.Action.RECEIVE, array))));
        return file.helper("sm_exchange" + suffix(array), () -> fill("""
                % Sends each rank its elements of x, then receives from each. A send does not wait.
                function sm_exchange{S}(x: {T}; outgoing, incoming: array[{Runs}]; label, dep: integer
                                       returns integer, {T})
                  let sent := for initial peer := 0; d := dep
                              while peer < array_size(outgoing) repeat
                                d := sm_put{S}(x, sm_within{S}(x, outgoing[old peer]), old peer, label, old d);
                                peer := old peer + 1
                              returns value of d
                              end for
                  in for initial peer := 0; d := sent; y := x
                     while peer < array_size(incoming) repeat
                       d, y := sm_get{S}(old y, sm_within{S}(x, incoming[old peer]), old peer, label, old d);
                       peer := old peer + 1
                     returns value of d
                             value of y
                     end for
                  end let
                end function
                """, array, Map.of()));
    }

    private void within(Type array) {
        file.helper("sm_within" + suffix(array), () -> {
            int rows = Shape.rankOf(array) - 1;
            String run = "array[1: {row}max({from}, array_liml(" + rowOf(rows) + ")), min({to}, array_limh("
                    + rowOf(rows) + "))]";
            String runsOfOne = "array[1: " + run + "]";
            for (int d = rows - 1; d >= 0; d--) {
                String index = "r[" + (d + 1) + "]";
                runsOfOne = Text.choice(
                        "array_liml(" + rowOf(d) + ") <= " + index + " & " + index + " <= array_limh(" + rowOf(d) + ")",
                        runsOfOne,
                        "array {Runs} []");
            }
            String loop = "for r in runs\n" + Text.after("returns value of catenate", runsOfOne) + "\nend for";
            return fill("""
                    % What x has of some runs. Its rows may differ in their bounds.
                    function sm_within{S}(x: {T}; runs: {Runs} returns {Runs})
                    """ + Text.indented(loop) + "\nend function\n", array, Map.of());
        });
    }

    /** The part of x that the first subscripts of the run r lead to. */
    private static String rowOf(int subscripts) {
        return subscripts == 0 ? "x" : "x[" + listed(subscripts, "r[%d]") + "]";
    }

    private String global(MessageGlobal.Action action, Type array) {
        return file.declare(new MessageGlobal(action, Shape.scalarOf(array)));
    }

    /** {@code R2} for a matrix of reals. */
    private static String suffix(Type array) {
        return Shape.scalarOf(array).name().substring(0, 1) + Shape.rankOf(array);
    }

    private static String listed(int count, String pattern) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(k -> pattern.replace("%d", String.valueOf(k)))
                .collect(Collectors.joining(", "));
    }

    private String fill(String template, Type array, Map<String, String> own) {
        int rank = Shape.rankOf(array);
        return Pattern.compile("\\{(\\w+)}").matcher(template).replaceAll(gap -> switch (gap.group(1)) {
            case "S" -> suffix(array);
            case "T" -> file.types().of(array, Span.NONE);
            case "Runs" -> runs();
            case "rank" -> String.valueOf(rank);
            case "from" -> "r[" + rank + "]";
            case "to" -> "r[" + (rank + 1) + "]";
            case "row" -> rank == 1 ? "" : listed(rank - 1, "r[%d]") + ", ";
            case "oldRow" -> rank == 1 ? "" : listed(rank - 1, "old r[%d]") + ", ";
            case "zero" ->
                Matcher.quoteReplacement(
                        new Expressions(file, Variable::name, Span.NONE).of(zero(Shape.scalarOf(array))));
            default -> Objects.requireNonNull(own.get(gap.group(1)), gap.group());
        });
    }
}
