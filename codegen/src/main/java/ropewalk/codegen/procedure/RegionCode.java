package ropewalk.codegen.procedure;

import java.util.List;
import ropewalk.ir.Statement;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Scop;

/**
 * What runs in a region's place when its assumptions hold.
 *
 * @param statements as {@link StepLowering} makes them; they declare their dense temporaries, and end with the epilogue
 * @param declarations of the dense arrays that they mention and that neither the file nor the region has
 */
public record RegionCode(Scop scop, List<Statement> statements, List<Declaration> declarations) {}
