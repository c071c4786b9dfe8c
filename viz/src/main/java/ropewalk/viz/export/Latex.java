package ropewalk.viz.export;

import static ropewalk.viz.export.TexText.prose;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Theme;

/** An article as a LaTeX document, with its figures in TikZ. */
final class Latex {
    /** In points: the width of the text, and the height that a page has left under a heading and over a caption. */
    private static final double WIDTH = 465;

    private static final double HEIGHT = 640;

    /** At this scale a figure's sentences are as large as the text around it. */
    private static final double SCALE = 0.66;

    private static final String PREAMBLE = """
            \\usepackage[a4paper,margin=22mm]{geometry}
            \\setlength\\parindent{0pt}
            \\setlength\\parskip{.6ex}
            \\frenchspacing\\raggedbottom\\sloppy
            % A picture with its caption, and a numbered line of code.
            \\newenvironment{plate}{\\par\\smallskip\\begin{minipage}{\\linewidth}\\centering\\small}
              {\\end{minipage}\\par\\medskip}
            \\newenvironment{code}{\\par\\smallskip\\ttfamily\\footnotesize\\raggedright\\setlength\\parskip{0pt}}
              {\\par\\smallskip}
            \\newcommand\\codeline[2]{\\hangindent7em\\makebox[2em][r]{\\color{gray}#1}\\quad#2\\par}
            \\begin{document}
            """;

    private Latex() {}

    static String of(Article article) {
        return "\\documentclass{article}\n" + Tikz.PACKAGES + "\n" + PREAMBLE
                + "\\begin{center}\n{\\LARGE " + prose(article.title()) + "\\par}\\medskip\n"
                + prose(article.subtitle()) + "\n\\end{center}\n\n"
                + article.blocks().stream().map(Latex::block).collect(Collectors.joining("\n\n"))
                + "\n\n\\end{document}\n";
    }

    private static String block(Article.Block block) {
        if (block instanceof Article.Section section) {
            return "\\section{" + prose(section.title()) + "}";
        } else if (block instanceof Article.Subsection subsection) {
            return "\\subsection{" + prose(subsection.title()) + "}";
        } else if (block instanceof Article.Paragraph paragraph) {
            return prose(paragraph.text());
        } else if (block instanceof Article.Picture picture) {
            double scale = Math.min(SCALE, Tikz.scaleToFit(picture.figure(), WIDTH, HEIGHT));
            return "\\begin{plate}\n"
                    + Tikz.picture(picture.figure(), Theme.LIGHT, scale)
                    + "\\par " + prose(picture.caption()) + "\n\\end{plate}";
        }
        List<String> lines = ((Article.Listing) block).lines();
        return IntStream.range(0, lines.size())
                .mapToObj(index -> "\\codeline{" + (index + 1) + "}{" + TexText.code(lines.get(index)) + "}\n")
                .collect(Collectors.joining("", "\\begin{code}\n", "\\end{code}"));
    }
}
