package ropewalk.transform;

import java.util.List;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;

/** A new body for a procedure, with the locals that it adds. */
record Change(Procedure procedure, List<Step> body, List<Declaration> added) {
    Change(Procedure procedure, List<Step> body) {
        this(procedure, body, List.of());
    }
}
