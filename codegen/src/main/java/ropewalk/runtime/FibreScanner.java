package ropewalk.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Streams the bytes of FIBRE text as tokens, and keeps the line and column of the current one. */
final class FibreScanner {
    static final int END = -1;

    private static final boolean[] ENDS_WORD = endsWord();
    private static final int SHOWN_LENGTH = 40;

    private final InputStream input;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int limit;
    private int wordEnd;
    private boolean ended;
    private long line = 1;
    /** Where in the buffer column 1 would be, if every character since took one byte. */
    private long lineStart;

    FibreScanner(InputStream input) {
        this.input = input;
    }

    private static boolean[] endsWord() {
        boolean[] ends = new boolean[256];
        " \t\r\n\f[]{}<>():,;#'\"".chars().forEach(mark -> ends[mark] = true);
        return ends;
    }

    void skipByteOrderMark() throws IOException {
        if (peek(0) == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF) {
            at += 3;
            lineStart = at;
        }
    }

    /** Moves past blanks and comments, and returns the first byte of the next token. */
    int nextToken() throws IOException {
        while (true) {
            int next = peek(0);
            if (next == ' ' || next == '\t' || next == '\f') {
                at++;
            } else if (next == '\n' || next == '\r') {
                at++;
                if (next == '\r' && peek(0) == '\n') {
                    at++;
                }
                line++;
                lineStart = at;
            } else if (next == '#') {
                while (!atLineEnd()) {
                    take();
                }
            } else {
                return next;
            }
        }
    }

    boolean atLineEnd() throws IOException {
        int next = peek(0);
        return next == '\n' || next == '\r' || next == END;
    }

    /** The byte so many places ahead, or {@link #END}. */
    int peek(int ahead) throws IOException {
        return at + ahead < limit || fill(ahead) ? buffer[at + ahead] & 0xFF : END;
    }

    /** Consumes the byte that was just peeked at. */
    int take() {
        int next = buffer[at++] & 0xFF;
        boolean continuesCharacter = (next & 0xC0) == 0x80;
        lineStart += continuesCharacter ? 1 : 0;
        return next;
    }

    /** Gives the word here to the reader of numerals, without consuming it, and tells whether it is one. */
    boolean peekNumeral(DecimalReader numeral) throws IOException {
        return findWord() && numeral.parse(buffer, at, wordEnd);
    }

    /** The word here, shortened if it is long, without consuming it. Empty at punctuation. */
    String peekWord() throws IOException {
        findWord();
        int length = wordEnd - at;
        String word = new String(buffer, at, Math.min(length, SHOWN_LENGTH), StandardCharsets.UTF_8);
        return length > SHOWN_LENGTH ? word + "..." : word;
    }

    /** Consumes the word that was just peeked at. */
    void takeWord() {
        at = wordEnd;
    }

    /** {@code LINE:COL}. */
    String position() {
        return line + ":" + (at - lineStart + 1);
    }

    /** Finds the end of the word here, and tells whether all of the word fits in the buffer. */
    private boolean findWord() throws IOException {
        int length = 0;
        do {
            int end = at + length;
            while (end < limit && !ENDS_WORD[buffer[end] & 0xFF]) {
                end++;
            }
            length = end - at;
        } while (at + length == limit && length < buffer.length && fill(length));
        wordEnd = at + length;
        return length < buffer.length;
    }

    private boolean fill(int ahead) throws IOException {
        System.arraycopy(buffer, at, buffer, 0, limit - at);
        lineStart -= at;
        limit -= at;
        at = 0;
        while (limit <= ahead && !ended) {
            int count = input.read(buffer, limit, buffer.length - limit);
            ended = count < 0;
            limit += Math.max(count, 0);
        }
        return limit > ahead;
    }
}
