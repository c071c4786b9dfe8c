package ropewalk.viz.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import ropewalk.viz.draw.Theme;

/** The kinds of file that an article can become. Each is one file that needs no other. */
public enum ArticleFormat {
    HTML,
    /** LaTeX. */
    TEX;

    /** The format that a file's extension names. */
    public static Optional<ArticleFormat> of(Path file) {
        return Arrays.stream(values())
                .filter(format -> FigureFormat.names(file, format))
                .findFirst();
    }

    /** The file's contents. LaTeX is for paper, and so is light in either theme. */
    public byte[] write(Article article, Theme theme) {
        return (this == HTML ? Html.of(article, theme) : Latex.of(article)).getBytes(UTF_8);
    }
}
