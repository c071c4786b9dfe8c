package ropewalk.viz.loops;

import java.util.List;
import java.util.Locale;
import ropewalk.dependence.Dependence;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** How each kind of dependence is drawn, in every figure. Red is kept for one that forbids something. */
final class DependenceInks {
    private DependenceInks() {}

    static Pen of(Dependence.Kind kind) {
        return switch (kind) {
            case FLOW -> Pen.line(Role.TEXT, 1.1);
            case ANTI -> Pen.line(Role.ACCENT, 1.1).inDashes();
            case OUTPUT -> Pen.line(Role.CAUTION, 1.1);
        };
    }

    static Figure key(Dependence.Kind kind) {
        return key(of(kind), kind.name().toLowerCase(Locale.ROOT));
    }

    static Figure key(Pen pen, String meaning) {
        Sketch sample = new Sketch();
        sample.arrow(List.of(new Point(0, 0), new Point(24, 0)), pen);
        return Figures.row(5, sample.figure(), Figures.text(meaning, Lettering.NOTE));
    }
}
