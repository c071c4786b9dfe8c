package ropewalk.viz.export;

import java.util.Locale;

/** Text and colours in XML and HTML. */
final class Markup {
    private Markup() {}

    /** Safe in an element or a quoted attribute. A character that XML forbids becomes the replacement character. */
    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]", "\uFFFD");
    }

    static String colour(int rgb) {
        return String.format(Locale.ROOT, "#%06x", rgb);
    }
}
