package ropewalk.workbench.model;

import ropewalk.dependence.Dependence;
import ropewalk.viz.draw.Subject;

/** A dependence, as something to pick. */
public record Tie(Dependence dependence) implements Subject {}
