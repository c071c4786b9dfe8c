package ropewalk.viz.export;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Any text as LaTeX that prints it, in ASCII, under the default font encoding and under T1. A character that LaTeX's own
 * fonts lack is printed as its code, such as [U+4E2D].
 */
final class TexText {
    /** The typewriter font has all of these in their ASCII places. */
    private static final String SPECIAL = "\\{}$&#^_%~<>|\"";

    private static final Map<Integer, String> IN_PROSE =
            table("%s", "{ $\\{$ } $\\}$ $ \\symbol{36} & \\& # \\# % \\% < $<$ > $>$ | $|$");

    private static final Map<Integer, String> LETTERS = table("%s", """
            ß \\ss æ \\ae Æ \\AE œ \\oe Œ \\OE ø \\o Ø \\O ı \\i ł \\textsf{\\l} Ł \\textsf{\\L}
            ¡ \\textexclamdown ¿ \\textquestiondown – \\textsf{--} — \\textsf{---} … \\ldots
            ‘ ` ’ ' “ \\textsf{``} ” \\textsf{''} € \\texteuro £ \\pounds § \\S © \\copyright
            ᵀ \\textsuperscript{T} ⁿ \\textsuperscript{n} ¹ \\textsuperscript1 ² \\textsuperscript2
            ³ \\textsuperscript3 ᵢ \\textsubscript{i} ₙ \\textsubscript{n} ₀ \\textsubscript0 ₁ \\textsubscript1
            ₂ \\textsubscript2 ₃ \\textsubscript3 ₄ \\textsubscript4 ₅ \\textsubscript5 ₆ \\textsubscript6
            ₇ \\textsubscript7 ₈ \\textsubscript8 ₉ \\textsubscript9
            """);

    private static final Map<Integer, String> ONLY_IN_T1 = table("\\fontencoding{T1}\\selectfont%s", """
            ð \\dh Ð \\DH þ \\th Þ \\TH đ \\dj Đ \\DJ « \\guillemotleft » \\guillemotright „ \\quotedblbase
            ą \\k{a} Ą \\k{A} ę \\k{e} Ę \\k{E} į \\k{i} Į \\k{I} ų \\k{u} Ų \\k{U}
            """);

    private static final Map<Integer, String> SYMBOLS = table("\\ensuremath{%s}", """
            − - ₋ _- · \\cdot × \\times ÷ \\div ± \\pm ¬ \\neg ∧ \\wedge ∨ \\vee ≈ \\approx ≠ \\neq ≤ \\leq ≥ \\geq
            ← \\leftarrow → \\rightarrow ↑ \\uparrow ↓ \\downarrow ↔ \\leftrightarrow ⇒ \\Rightarrow ↦ \\mapsto
            ⌈ \\lceil ⌉ \\rceil ⌊ \\lfloor ⌋ \\rfloor ∏ \\Pi ∑ \\Sigma ∈ \\in ∞ \\infty √ \\surd ∂ \\partial
            ∇ \\nabla ° ^\\circ ′ ' • \\bullet ✓ \\checkmark ✗ \\times ▸ \\blacktriangleright ▾ \\blacktriangledown
            α \\alpha β \\beta γ \\gamma δ \\delta ε \\varepsilon ζ \\zeta η \\eta θ \\theta ι \\iota κ \\kappa
            λ \\lambda μ \\mu µ \\mu ν \\nu ξ \\xi ο o π \\pi ρ \\rho σ \\sigma ς \\varsigma τ \\tau υ \\upsilon
            φ \\varphi χ \\chi ψ \\psi ω \\omega Γ \\Gamma Δ \\Delta Θ \\Theta Λ \\Lambda Ξ \\Xi Π \\Pi Σ \\Sigma
            Φ \\Phi Ψ \\Psi Ω \\Omega
            """);

    /** The combining marks, and in the same order the commands that put them on a letter. */
    private static final String MARKS =
            "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0323\u0326\u0327";

    private static final String ACCENTS = "`'^~=u.\"rHvdcc";

    private TexText() {}

    static String prose(String text) {
        return escape(text, false);
    }

    /** For the typewriter font, with every space kept. */
    static String code(String text) {
        return escape(text, true);
    }

    private static String escape(String text, boolean code) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .codePoints()
                .mapToObj(c -> character(c, code))
                .collect(Collectors.joining());
    }

    private static String character(int c, boolean code) {
        if (c == '\u2002') {
            return "\\kern.5em{}";
        } else if (c == '\u00A0') {
            return "~";
        } else if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
            return code ? "\\ " : " ";
        } else if (SPECIAL.indexOf(c) >= 0) {
            String symbol = "\\symbol{" + c + "}";
            return "{" + (code ? symbol : IN_PROSE.getOrDefault(c, "\\ttfamily" + symbol)) + "}";
        } else if (c > ' ' && c < 127) {
            // These would join with their neighbours, as -- does into a dash.
            return "-`'".indexOf(c) >= 0 ? "{" + (char) c + "}" : c == ',' && code ? "{,}" : Character.toString(c);
        }
        String known = LETTERS.getOrDefault(c, ONLY_IN_T1.getOrDefault(c, SYMBOLS.getOrDefault(c, "")));
        return known.isEmpty() ? accented(c) : "{" + known + "}";
    }

    private static String accented(int c) {
        String parts = Normalizer.normalize(Character.toString(c), Normalizer.Form.NFD);
        int accent = parts.length() == 2 && parts.charAt(0) < 127 ? MARKS.indexOf(parts.charAt(1)) : -1;
        if (accent < 0 || !Character.isLetter(parts.charAt(0))) {
            return String.format(Locale.ROOT, "[U+%04X]", c);
        }
        char command = ACCENTS.charAt(accent);
        String letter = parts.charAt(0) == 'i' && "dc".indexOf(command) < 0 ? "\\i" : parts.substring(0, 1);
        // The typewriter font has _ and } where the others have the dot and the double acute.
        return "{" + (".H".indexOf(command) >= 0 ? "\\sffamily" : "") + "\\" + command + "{" + letter + "}}";
    }

    /** From words that give in turn a character and its command. */
    private static Map<Integer, String> table(String format, String pairs) {
        String[] words = pairs.strip().split("\\s+", -1);
        Map<Integer, String> table = new HashMap<>();
        for (int index = 0; index < words.length; index += 2) {
            table.put(words[index].codePointAt(0), format.replace("%s", words[index + 1]));
        }
        return Map.copyOf(table);
    }
}
