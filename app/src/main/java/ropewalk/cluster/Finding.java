package ropewalk.cluster;

/**
 * Whether one host has one thing.
 *
 * @param detail where it is, what was measured, or what went wrong; it may be empty
 */
public record Finding(String host, Need need, boolean met, String detail) {
    /** A line, and for what is missing another on how to get it. */
    public String render() {
        return (met ? "ok       " : "MISSING  ") + host + ": " + need.title()
                + (detail.isEmpty() ? "" : " (" + detail.replace("\n", "\n         ") + ")")
                + (met ? "" : "\n         " + need.remedy());
    }
}
