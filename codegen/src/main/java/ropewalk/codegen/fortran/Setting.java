package ropewalk.codegen.fortran;

import ropewalk.fortran.Outline;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Afterwards;

/** What is the same for all the loops of one procedure. */
record Setting(Outline outline, Procedure procedure, Wishes wishes, Afterwards afterwards) {
    Unit unit() {
        return outline.unit();
    }

    Spelling spelling() {
        return new Spelling(outline.namesIn(procedure));
    }
}
