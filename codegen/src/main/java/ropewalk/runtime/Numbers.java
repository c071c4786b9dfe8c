package ropewalk.runtime;

import java.util.Arrays;
import java.util.StringJoiner;

/** Some lists of numbers, as a key. It is not a record, whose first comparison would keep all ranks waiting. */
final class Numbers {
    private final long[][] lists;

    /** The lists must not change afterwards. */
    Numbers(long[]... lists) {
        this.lists = lists;
    }

    static String words(long... numbers) {
        StringJoiner words = new StringJoiner(" ");
        for (long number : numbers) {
            words.add(Long.toString(number));
        }
        return words.toString();
    }

    String wordsOf(int list) {
        return words(lists[list]);
    }

    int count() {
        int count = 0;
        for (long[] list : lists) {
            count += list.length;
        }
        return count;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Numbers numbers && Arrays.deepEquals(lists, numbers.lists);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(lists);
    }
}
