package ropewalk.runtime;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The order of a pipeline's rows. A row's level is the number of stages that it has been through. It may enter a stage
 * once the rows within the reach have finished all earlier ones.
 */
final class Wavefront {
    /** The level of another rank's row, for which nothing waits. */
    private static final byte FOREIGN = Byte.MAX_VALUE;

    /** Where no row reads its neighbours, a group of this size takes each stage together, and shares what that reads. */
    private static final int GROUP_BYTES = 32 * 1024;

    private final int reach;
    private final Deque<Integer> wanted = new ArrayDeque<>();
    /** Rows on their way to a level, each waited for by the one before. */
    private final long[] goalRows;

    private final int[] goalLevels;
    private int depth;
    private long low;
    private byte[] levels = {};
    private int ownRows;
    private boolean sweeping;
    /** The next row of the group that starts here is to reach a level. */
    private int swept;

    private int groupEnd;
    private int nextInGroup;
    private int groupLevel;
    private long widestRow;
    /** The row that is being computed, counted from {@link #low}. */
    private int row;

    private int stage;

    Wavefront(int reach, int mostStages) {
        this.reach = reach;
        this.goalRows = new long[mostStages + 1];
        this.goalLevels = new int[mostStages + 1];
    }

    /** Puts this rank's rows of a template before the first stage. */
    void start(Template template) {
        low = template.coveredLow(0);
        levels = new byte[ArrayBuilder.length(Math.max(0, template.coveredHigh(0) - low + 1))];
        Arrays.fill(levels, FOREIGN);
        ownRows = 0;
        for (long round = template.firstRound(0), end = template.lastRound(0); round <= end; round++) {
            long last = template.last(0, (int) round);
            for (long index = template.first(0, (int) round); index <= last; index++) {
                levels[(int) (index - low)] = 0;
                ownRows++;
            }
        }
    }

    int ownRows() {
        return ownRows;
    }

    long ownBytes() {
        return ownRows * widestRow;
    }

    void noteRowOf(long bytes) {
        widestRow = Math.max(widestRow, bytes);
    }

    void want(int index) {
        wanted.add(index);
    }

    void wantAll() {
        sweeping = true;
    }

    /** Moves to the next row on the way to taking the wanted ones through so many stages, if any is left. */
    boolean next(int stages) {
        // A row that reads no neighbour never waits.
        while (reach == 0 && sweeping && sweepsOn(stages)) {
            row = nextInGroup++;
            stage = levels[row];
            if (stage < groupLevel) {
                return true;
            }
        }
        return nextOnTheWay(stages);
    }

    private boolean nextOnTheWay(int stages) {
        while (depth > 0 || findGoal(stages)) {
            long goal = goalRows[depth - 1];
            int level = levelOf(goal);
            if (level >= goalLevels[depth - 1]) {
                depth--;
                continue;
            }
            long behind = goal - reach;
            while (behind <= goal + reach && levelOf(behind) >= level) {
                behind++;
            }
            if (behind > goal + reach) {
                row = (int) goal;
                stage = level;
                return true;
            }
            push(behind, level);
        }
        return false;
    }

    private boolean findGoal(int stages) {
        if (sweeping && sweepsOn(stages)) {
            push(nextInGroup++, groupLevel);
        } else if (!wanted.isEmpty()) {
            push(wanted.remove() - low, stages);
        }
        return depth > 0;
    }

    /** Moves the sweep to its next level or group when it has to; false once it is over. */
    private boolean sweepsOn(int stages) {
        if (nextInGroup == groupEnd) {
            if (groupEnd == swept || groupLevel++ == stages) {
                swept = groupEnd;
                while (swept < levels.length && levels[swept] == FOREIGN) {
                    swept++;
                }
                long rows = reach > 0 ? 1 : Math.max(1, GROUP_BYTES / (widestRow + 1));
                groupEnd = (int) Math.min(levels.length, swept + rows);
                groupLevel = reach > 0 ? stages : 1;
            }
            nextInGroup = swept;
        }
        return swept < levels.length;
    }

    private void push(long goal, int level) {
        goalRows[depth] = goal;
        goalLevels[depth++] = level;
    }

    /** Once {@link #next} has found nothing: whether all rows were wanted, in which case it forgets them. */
    boolean hasEnded() {
        boolean ended = sweeping;
        if (ended) {
            sweeping = false;
            swept = 0;
            groupEnd = 0;
            nextInGroup = 0;
            widestRow = 0;
            levels = new byte[0];
        }
        return ended;
    }

    /** Notes that the row has been computed, and says whether its stage is done with the row a reach before it. */
    boolean finishRow() {
        levels[row]++;
        for (long reader = row - 2L * reach; reader < row; reader++) {
            if (levelOf(reader) <= stage) {
                return false;
            }
        }
        return true;
    }

    /** Notes that the row goes through its stage and the next together. */
    void skipStage() {
        stage = ++levels[row];
    }

    int row() {
        return (int) (low + row);
    }

    int stage() {
        return stage;
    }

    private int levelOf(long index) {
        return index < 0 || index >= levels.length ? FOREIGN : levels[(int) index];
    }
}
