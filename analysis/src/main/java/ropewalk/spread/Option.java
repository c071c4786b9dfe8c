package ropewalk.spread;

import ropewalk.schedule.Attempt.Scheduled;

/** What came of spreading one schedule. */
public sealed interface Option {
    record Spread(Distribution distribution, Cost cost) implements Option {
        public Scheduled scheduled() {
            return distribution.scheduled();
        }
    }

    /** The reason is a clause in the user's terms. */
    record Refused(String reason) implements Option {}
}
