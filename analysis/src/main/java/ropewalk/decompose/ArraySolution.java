package ropewalk.decompose;

import java.util.List;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;

/**
 * The best D for one array that a nest reads, under a given C.
 *
 * @param copies the D of each aligned copy, for the references that want another D
 * @param failures for each reference that this D does not serve, the equation that fails
 */
public record ArraySolution(
        Variable array, String name, Matrix matrix, List<Matrix> copies, Set<Need> needs, List<String> failures) {}
