package ropewalk.viz.export;

import static ropewalk.viz.export.Surface.number;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Theme;

/** A figure as a {@code tikzpicture}, lettered in the sans-serif and typewriter fonts of the document that holds it. */
final class Tikz implements Surface {
    static final String PACKAGES = "\\usepackage{tikz,amssymb}";

    /** A figure's unit is a CSS pixel, and TeX's bp is 1/72 inch. */
    private static final double NATURAL_SCALE = 0.75;

    /** TeX has no length of 16,384 points or more, and PDF no page beyond 14,400. */
    private static final double LONGEST_SIDE = 8000;

    /** Smaller corners are not seen on paper, and thousands of them would fill TeX's memory. */
    private static final double LEAST_RADIUS = 0.7;

    private final StringBuilder out = new StringBuilder();
    private final Map<Integer, String> colours = new LinkedHashMap<>();
    private final Theme theme;
    private final double scale;

    private Tikz(Theme theme, double scale) {
        this.theme = theme;
        this.scale = scale;
    }

    /** A file that is a whole document by itself, and only the picture when another document inputs it. */
    static String file(Figure figure, Theme theme) {
        double scale = Math.min(NATURAL_SCALE, scaleToFit(figure, LONGEST_SIDE, LONGEST_SIDE));
        Point sheet = Surface.sheet(figure);
        return String.join(
                "\n",
                "% Compile this file with pdflatex, or \\input it in a document that has " + PACKAGES + ".",
                "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\def\\ropewalkend{}\\else",
                "  \\documentclass{article}" + PACKAGES,
                "  \\usepackage[papersize={" + number(sheet.x() * scale) + "bp," + number(sheet.y() * scale)
                        + "bp},margin=0pt]{geometry}",
                "  \\pagestyle{empty}\\parindent0pt\\topskip0pt\\hfuzz1pt\\vfuzz1pt",
                "  \\def\\ropewalkend{\\end{document}}\\begin{document}%",
                "\\fi",
                picture(figure, theme, scale) + "\\ropewalkend%\n");
    }

    /** The most points for each unit of the figure at which it fits a width and a height. */
    static double scaleToFit(Figure figure, double width, double height) {
        Point sheet = Surface.sheet(figure);
        return Math.min(width / sheet.x(), height / sheet.y());
    }

    static String picture(Figure figure, Theme theme, double scale) {
        Tikz tikz = new Tikz(theme, scale);
        tikz.draw(figure);
        String colours = tikz.colours.entrySet().stream()
                .map(colour ->
                        String.format(Locale.ROOT, "\\definecolor{%s}{HTML}{%06X}", colour.getValue(), colour.getKey()))
                .collect(Collectors.joining("\n"));
        // Every font comes in 10 points, and not in every size, so text is set at 10 and scaled.
        return "\\begin{tikzpicture}[x=1bp,y=-1bp,line join=round,inner sep=0,outer sep=0,\n"
                + "  execute at begin node=\\normalfont\\sffamily\\fontsize{10}{12}\\selectfont\\frenchspacing]\n"
                + colours + "\n\\useasboundingbox (0,0) rectangle " + tikz.point(Surface.sheet(figure)) + ";\n"
                + tikz.out + "\\end{tikzpicture}%\n";
    }

    @Override
    public void box(Point corner, double width, double height, double radius, Pen pen) {
        String rectangle = point(corner) + " rectangle " + point(corner.plus(width, height));
        if (2 * radius >= Math.max(width, height)) {
            path(pen, point(corner.plus(radius, radius)) + " circle[radius=" + length(radius) + "]");
        } else {
            path(
                    pen,
                    radius * scale >= LEAST_RADIUS
                            ? "[rounded corners=" + length(radius) + "] " + rectangle
                            : rectangle);
        }
    }

    @Override
    public void polyline(List<Point> points, boolean closed, Pen pen) {
        path(pen, points.stream().map(this::point).collect(Collectors.joining("--")) + (closed ? "--cycle" : ""));
    }

    @Override
    public void text(Point at, String text, Mark.Anchor anchor, Lettering lettering) {
        String side = switch (anchor) {
            case START -> "base west";
            case MIDDLE -> "base";
            case END -> "base east";
        };
        String set = switch (lettering.face()) {
            case REGULAR -> TexText.prose(text);
            case BOLD -> "\\bfseries " + TexText.prose(text);
            case ITALIC -> "\\slshape " + TexText.prose(text);
            case MONO -> "\\ttfamily " + TexText.code(text);
        };
        // Beside the fonts that the figure was laid out for, TeX's typewriter is narrow and its bold wide.
        double size = lettering.size()
                * switch (lettering.face()) {
                    case MONO -> 1.1;
                    case BOLD -> 0.94;
                    case REGULAR, ITALIC -> 1;
                };
        out.append(String.format(
                Locale.ROOT,
                "\\node[anchor=%s,text=%s,scale=%.3f] at %s {%s};\n",
                side,
                colour(lettering.ink()),
                Math.max(0.01, size * scale / 10),
                point(at),
                set));
    }

    private void path(Pen pen, String path) {
        List<String> options = new ArrayList<>();
        if (pen.fill() != null) {
            options.add("fill=" + colour(pen.fill()) + (pen.opacity() < 1 ? ",fill opacity=" + pen.opacity() : ""));
        }
        if (pen.line() != null) {
            options.add("draw=" + colour(pen.line()) + ",line width=" + length(pen.width()));
            if (pen.dashed()) {
                options.add("dash pattern=on " + length(DASH) + " off " + length(DASH));
            }
        }
        out.append("\\path[" + String.join(",", options) + "] " + path + ";\n");
    }

    private String colour(Ink ink) {
        return colours.computeIfAbsent(theme.rgb(ink), rgb -> "ink" + colours.size());
    }

    private String point(Point point) {
        return "(" + number(point.x() * scale) + "," + number(point.y() * scale) + ")";
    }

    private String length(double length) {
        return number(length * scale) + "bp";
    }
}
