package ropewalk.viz.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Theme;

/** The kinds of file that any figure can become. */
public enum FigureFormat {
    SVG,
    PNG,
    /** TikZ. */
    TEX;

    public static final double USUAL_SCALE = 2;

    /** The format that a file's extension names. */
    public static Optional<FigureFormat> of(Path file) {
        return Arrays.stream(values()).filter(format -> names(file, format)).findFirst();
    }

    static boolean names(Path file, Enum<?> extension) {
        return file.toString().toUpperCase(Locale.ROOT).endsWith("." + extension.name());
    }

    /**
     * The file's contents.
     *
     * @param scale a PNG's pixels for each unit of the figure
     * @throws IllegalArgumentException if that makes too many pixels
     */
    public byte[] write(Figure figure, Theme theme, double scale) {
        return switch (this) {
            case SVG -> Svg.of(figure, theme).getBytes(UTF_8);
            case PNG -> Png.of(figure, theme, scale);
            case TEX -> Tikz.file(figure, theme).getBytes(UTF_8);
        };
    }
}
