package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A program that passes a square grid through a chain of nests, with the sizes at which it is run and drawn.
 *
 * @param side of the grid in a run
 * @param drawnSide of the grid in a picture
 */
record Workload(Kind kind, int nests, int side, int drawnSide, int ranks) {
    enum Kind {
        SISAL("SISAL"),
        /** A function, and so a region, for each nest. */
        C("C"),
        C_IN_ONE_REGION("C, one region");

        final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    /** What there is ten times more of. */
    enum Axis {
        NESTS,
        DATA,
        RANKS
    }

    private static final List<String> SISAL_ELEMENTS = List.of(
            "if i = 1 | i = n | j = 1 | j = n then u[i,j] else (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1]) / %d.0 end if",
            "u[i,j] + u[j,i] / %d.0",
            "if i = 1 then u[i,j] else u[i-1,j] - u[i,j] / %d.0 end if",
            "u[i,j] * 0.5 + u[i,1] / %d.0");
    private static final List<String> C_STATEMENTS = List.of(
            "v[i][j] = (u[i-1][j] + u[i+1][j] + u[i][j-1] + u[i][j+1]) / %d;",
            "u[i][j] = v[i][j] + v[j][i] / %d;",
            "v[i][j] = u[i][j] + (v[i-1][j] + v[i][j-1]) / %d;",
            "u[i][j] = v[i][j] * 0.5 + v[i][0] / %d;");
    private static final String C_PARAMETERS = "(int n, double u[n][n], double v[n][n])";

    static Workload usual(Kind kind) {
        return new Workload(kind, 4, 200, 10, 4);
    }

    Workload tenfold(Axis axis) {
        return switch (axis) {
            case NESTS -> new Workload(kind, 10 * nests, side, drawnSide, ranks);
            case DATA -> new Workload(kind, nests, widened(side), widened(drawnSide), ranks);
            case RANKS -> new Workload(kind, nests, side, drawnSide, 10 * ranks);
        };
    }

    private static int widened(int side) {
        return (int) Math.round(side * Math.sqrt(10));
    }

    boolean isSisal() {
        return kind == Kind.SISAL;
    }

    Path writeIn(Path folder) throws IOException {
        return Files.writeString(folder.resolve(isSisal() ? "chain.sis" : "chain.c"), text());
    }

    /** The first nest divides by 4, the next by 5, and so on. */
    String text() {
        return switch (kind) {
            case SISAL ->
                "define main\n\ntype Grid = array[array[real]];\n\n" + each(Workload::sisalFunction)
                        + "function main(n: integer; u0: Grid returns Grid)\n  let\n"
                        + each(k -> "    u" + (k + 1) + " := pass" + k + "(n, u" + k + ");\n")
                        + "  in\n    u" + nests + "\n  end let\nend function\n";
            case C ->
                each(k -> "void pass" + k + C_PARAMETERS + " {\n" + cNest(k) + "}\n\n") + "void chain" + C_PARAMETERS
                        + " {\n" + each(k -> "  pass" + k + "(n, u, v);\n") + "}\n";
            case C_IN_ONE_REGION -> "void chain" + C_PARAMETERS + " {\n" + each(Workload::cNest) + "}\n";
        };
    }

    private String each(IntFunction<String> piece) {
        return IntStream.range(0, nests).mapToObj(piece).collect(Collectors.joining());
    }

    private static String sisalFunction(int k) {
        return "function pass" + k + "(n: integer; u: Grid returns Grid)\n  for i in 1, n cross j in 1, n\n"
                + "  returns array of " + inTurn(SISAL_ELEMENTS, k) + "\n  end for\nend function\n\n";
    }

    private static String cNest(int k) {
        return "  for (int i = 1; i < n - 1; i++)\n    for (int j = 1; j < n - 1; j++)\n      "
                + inTurn(C_STATEMENTS, k) + "\n";
    }

    private static String inTurn(List<String> shapes, int k) {
        return shapes.get(k % shapes.size()).replace("%d", Integer.toString(4 + k));
    }
}
