package ropewalk.affine;

import ropewalk.dependence.Dependence;
import ropewalk.sets.Frame;

/**
 * A convex part of a dependence that the loops so far have not carried.
 *
 * @param pairs over the constant, the parameters, the source's counters and the sink's
 */
public record Edge(Statement source, Statement sink, Frame pairs, Dependence dependence) {
    /** A row's value at the sink, less its value at the source. */
    public long[] distance(Row row) {
        return difference(atSink(row), atSource(row));
    }

    public boolean isKeptBy(Row row) {
        return pairs.isNonNegative(distance(row));
    }

    /** Whether the row has one value at both ends of each pair. */
    public boolean isLevelIn(Row row) {
        return pairs.isZero(distance(row));
    }

    long[] atSource(Row row) {
        long[] form = new long[source.width() + sink.depth()];
        System.arraycopy(row.at(source), 0, form, 0, source.width());
        return form;
    }

    long[] atSink(Row row) {
        long[] form = new long[source.width() + sink.depth()];
        System.arraycopy(row.at(sink), 0, form, 0, sink.column(0));
        System.arraycopy(row.at(sink), sink.column(0), form, source.width(), sink.depth());
        return form;
    }

    Edge with(Frame fewer) {
        return new Edge(source, sink, fewer, dependence);
    }

    static long[] difference(long[] first, long[] second) {
        long[] difference = first.clone();
        for (int j = 0; j < difference.length; j++) {
            difference[j] -= second[j];
        }
        return difference;
    }

    /** Such as "the flow dependence from a[i][j] in S1 to a[i-1][j+1] in S1". */
    @Override
    public String toString() {
        String kind = switch (dependence.kind()) {
            case FLOW -> "flow";
            case ANTI -> "anti";
            case OUTPUT -> "output";
        };
        return "the " + kind + " dependence from " + dependence.from().text() + " in " + dependence.source() + " to "
                + dependence.to().text() + " in " + dependence.sink();
    }
}
