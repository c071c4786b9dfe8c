/* Reads the values of FIBRE that are one token long, and words the complaints about input. */
#include "rw_io.h"

#include <stdarg.h>
#include <strings.h>

#define SHOWN_LENGTH 40
#define DIGITS "0123456789"

static int peek(const rw_scanner *in) {
    return in->at < in->end ? *in->at : EOF;
}

static bool at_line_end(const rw_scanner *in) {
    return peek(in) == '\n' || peek(in) == '\r' || peek(in) == EOF;
}

int rw_next_token(rw_scanner *in) {
    for (in->at += strspn((const char *) in->at, " \t\f\r\n"); peek(in) == '#';) {
        while (!at_line_end(in)) {
            in->at++;
        }
        in->at += strspn((const char *) in->at, " \t\f\r\n");
    }
    return peek(in);
}

/* A copy of the word here, which is not consumed. It is empty at punctuation. */
static char *word(rw_scanner *in) {
    in->word.size = 0;
    rw_append(&in->word, in->at, strcspn((const char *) in->at, " \t\r\n\f[]{}<>():,;#'\""));
    return in->word.at;
}

const char *rw_position(const rw_scanner *in) {
    long long line = 1, column = 1;
    for (const unsigned char *at = in->start; at < in->at; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    rw_bytes text = {0};
    rw_print(&text, "%s:%lld:%lld", in->name, line, column);
    return text.at;
}

/* Decodes one character of UTF-8. */
static long take_code(const unsigned char **at) {
    long code = *(*at)++;
    int more = code >= 0xF8 ? -1 : code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : code >= 0xC0 ? 1 : code >= 0x80 ? -1 : 0;
    code &= more > 0 ? 0x3F >> more : 0xFF;
    for (; more > 0 && (**at & 0xC0) == 0x80; more--) {
        code = code << 6 | (*(*at)++ & 0x3F);
    }
    return more == 0 ? code : 0xFFFD;
}

/* A no-break space or a typographer's minus would look right if it were printed, so only ASCII is. */
static const char *shown(rw_scanner *in) {
    rw_bytes text = {0};
    word(in);
    const unsigned char *end = in->at + rw_max_long(1, rw_min_long(in->word.size, SHOWN_LENGTH));
    for (const unsigned char *at = in->at; at < end;) {
        long code = take_code(&at);
        rw_print(&text, code >= ' ' && code <= '~' ? "%c" : "<U+%04X>", (unsigned) code);
    }
    rw_print(&text, "%s", in->word.size > SHOWN_LENGTH ? "..." : "");
    return text.at;
}

const char *rw_found(rw_scanner *in) {
    rw_bytes text = {0};
    if (peek(in) == EOF) {
        return "the end of the input";
    }
    rw_print(&text, "'%s'", shown(in));
    return text.at;
}

void rw_mismatch(const rw_scanner *in, const char *format, ...) {
    const struct rw_part *parameter = &in->parameters->parts[in->argument];
    rw_bytes type = {0};
    char cause[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    rw_describe(&type, parameter->type);
    rw_fault(rw_position(in), "argument %d (%s: %s): %s", in->argument + 1, parameter->name, type.at, cause);
}

void rw_expected(rw_scanner *in, const char *what) {
    int next = peek(in);
    const char *found = rw_found(in);
    const char *hint = "";
    if (next == ',' || next == ';') {
        hint = "; blanks separate values, and the decimal mark is a point";
    } else if (next >= 0xFE || strstr(found, "<U+0000>")) {
        hint = "; the input is not UTF-8 text";
    } else if (strstr(found, "<U+00A0>")) {
        hint = "; that is a non-breaking space: type a plain space";
    } else if (strstr(found, "<U+201") || strstr(found, "<U+2212>")) {
        hint = "; that is a typographer's quote or dash: type a plain one";
    }
    rw_mismatch(in, "expected %s, but found %s%s", what, found, hint);
}

bool rw_accept(rw_scanner *in, char mark) {
    bool found = rw_next_token(in) == mark;
    in->at += found;
    return found;
}

void rw_expect(rw_scanner *in, char mark, const char *what) {
    if (!rw_accept(in, mark)) {
        rw_expected(in, what);
    }
}

static bool accept_word(rw_scanner *in, const char *wanted) {
    rw_next_token(in);
    bool found = strcasecmp(word(in), wanted) == 0;
    in->at += found ? in->word.size : 0;
    return found;
}

static char *past_sign(char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool is_whole(char *text) {
    text = past_sign(text);
    return *text && text[strspn(text, DIGITS)] == 0;
}

/* Also respells an exponent's d as C's e. */
static bool is_numeral(char *text) {
    text = past_sign(text);
    size_t whole = strspn(text, DIGITS), point = text[whole] == '.', fraction = strspn(text + whole + point, DIGITS);
    text += whole + point + fraction;
    if (*text && strchr("edED", *text) && is_whole(text + 1)) {
        *text = 'e';
        return whole + fraction > 0;
    }
    return whole + fraction > 0 && !*text;
}

int32_t rw_scan_integer(rw_scanner *in, const char *what) {
    rw_next_token(in);
    if (!is_whole(word(in))) {
        rw_expected(in, what);
    }
    long long value = strtoll(in->word.at, NULL, 10);
    if (value != (int32_t) value) {
        rw_mismatch(in, "%s does not fit in an integer, which has 32 bits", shown(in));
    }
    in->at += in->word.size;
    return (int32_t) value;
}

static double floating(rw_scanner *in, bool single) {
    const char *what = single ? "a real" : "a double_real";
    rw_next_token(in);
    if (is_numeral(word(in))) {
        double value = single ? strtof(in->word.at, NULL) : strtod(in->word.at, NULL);
        if (fabs(value) == RW_INFINITY) {
            rw_mismatch(in, "%s is too large for %s", shown(in), what);
        }
        in->at += in->word.size;
        return value;
    } else if (accept_word(in, "inf") || accept_word(in, "+inf")) {
        return RW_INFINITY;
    } else if (accept_word(in, "-inf")) {
        return -RW_INFINITY;
    } else if (accept_word(in, "nan") || accept_word(in, "-nan")) {
        return RW_NAN;
    }
    rw_expected(in, what);
}

static int on_this_line(rw_scanner *in, char quote) {
    if (at_line_end(in)) {
        rw_mismatch(in, "the line ends before the closing %c", quote);
    }
    return *in->at++;
}

static unsigned char quoted(rw_scanner *in, char quote) {
    int code = on_this_line(in, quote), digits = 0;
    if (code != '\\') {
        return (unsigned char) code;
    }
    for (code = 0; digits < 3 && peek(in) >= '0' && peek(in) <= '7'; digits++) {
        code = code * 8 + *in->at++ - '0';
    }
    if (code > 255) {
        rw_mismatch(in, "\\%o is beyond the last character, \\377", (unsigned) code);
    } else if (digits == 0) {
        const char *letters = "ntrfbNTRFB";
        code = on_this_line(in, quote);
        const char *known = memchr(letters, code, strlen(letters));
        code = known ? "\n\t\r\f\b"[(known - letters) % 5] : code;
    }
    return (unsigned char) code;
}

static unsigned char character(rw_scanner *in) {
    rw_expect(in, '\'', "a character such as 'c'");
    if (peek(in) > 127) {
        rw_mismatch(in, "a character is one byte: write it in ASCII, or in octal as '\\351'");
    }
    unsigned char value = quoted(in, '\'');
    if (peek(in) != '\'') {
        rw_expected(in, "' after one character");
    }
    in->at++;
    return value;
}

rw_array *rw_scan_string(rw_scanner *in) {
    in->word.size = 0;
    rw_append(&in->word, "", 0);
    for (in->at++; peek(in) != '"';) {
        rw_append(&in->word, &(unsigned char){quoted(in, '"')}, 1);
    }
    in->at++;
    return rw_characters(in->word.at, in->word.size);
}

rw_value rw_scan_scalar(rw_scanner *in, rw_form form) {
    switch (form) {
    case RW_A_CHARACTER: return rw_of_char(character(in));
    case RW_AN_INTEGER: return rw_of_int(rw_scan_integer(in, "an integer"));
    case RW_A_REAL: return rw_of_float((float) floating(in, true));
    case RW_A_DOUBLE: return rw_of_double(floating(in, false));
    case RW_A_BOOLEAN:
        if (accept_word(in, "t") || accept_word(in, "true")) {
            return rw_of_bool(true);
        } else if (!accept_word(in, "f") && !accept_word(in, "false")) {
            rw_expected(in, "a boolean (T or F)");
        }
        return rw_of_bool(false);
    default:
        if (!accept_word(in, "nil")) {
            rw_expected(in, "nil");
        }
        return rw_of_bool(false);
    }
}
