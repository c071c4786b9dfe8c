package ropewalk.plan;

import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.nest.Site;

/** An array changes owners, as it is assigned or just after a nest has built it. An exchange has brought the elements. */
public record Move(Site site, Variable array, Layout to) {}
