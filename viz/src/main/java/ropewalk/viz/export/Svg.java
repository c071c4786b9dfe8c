package ropewalk.viz.export;

import static ropewalk.viz.export.Surface.number;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Theme;

/** A figure as one {@code svg} element, which has no ids and no style sheet, so that many can share a page. */
final class Svg implements Surface {
    static final String SANS = "Inter, Helvetica, Arial, sans-serif";
    static final String MONO = "'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

    /** Text of this many characters is held to its width, lest a stand-in font run into its neighbours. */
    private static final int LONG_TEXT = 5;

    private final StringBuilder out = new StringBuilder();
    private final Theme theme;

    private Svg(Theme theme) {
        this.theme = theme;
    }

    static String of(Figure figure, Theme theme) {
        Svg svg = new Svg(theme);
        String width = number(Surface.sheet(figure).x());
        String height = number(Surface.sheet(figure).y());
        svg.out.append("<svg");
        svg.set("xmlns", "http://www.w3.org/2000/svg")
                .set("width", width)
                .set("height", height)
                .set("viewBox", "0 0 " + width + " " + height)
                .set("font-family", SANS)
                .set("stroke-linejoin", "round");
        svg.out.append(">\n");
        svg.draw(figure);
        return svg.out.append("</svg>\n").toString();
    }

    @Override
    public void box(Point corner, double width, double height, double radius, Pen pen) {
        out.append("<rect");
        at(corner).set("width", number(width)).set("height", number(height));
        if (radius > 0) {
            set("rx", number(radius));
        }
        finish(pen);
    }

    @Override
    public void polyline(List<Point> points, boolean closed, Pen pen) {
        out.append(closed ? "<polygon" : "<polyline");
        set(
                "points",
                points.stream()
                        .map(point -> number(point.x()) + "," + number(point.y()))
                        .collect(Collectors.joining(" ")));
        finish(pen);
    }

    @Override
    public void text(Point at, String text, Mark.Anchor anchor, Lettering lettering) {
        out.append("<text");
        at(at).set("font-size", number(lettering.size())).set("fill", paint(lettering.ink()));
        if (anchor != Mark.Anchor.START) {
            set("text-anchor", anchor.name().toLowerCase(Locale.ROOT));
        }
        switch (lettering.face()) {
            case BOLD -> set("font-weight", "bold");
            case ITALIC -> set("font-style", "italic");
            case MONO -> set("font-family", MONO).set("xml:space", "preserve");
            case REGULAR -> {}
        }
        if (text.length() >= LONG_TEXT) {
            set("textLength", number(lettering.width(text))).set("lengthAdjust", "spacingAndGlyphs");
        }
        out.append('>').append(Markup.escape(text)).append("</text>\n");
    }

    private void finish(Pen pen) {
        set("fill", paint(pen.fill()));
        if (pen.opacity() < 1) {
            set("fill-opacity", number(pen.opacity()));
        }
        if (pen.line() != null) {
            set("stroke", paint(pen.line())).set("stroke-width", number(pen.width()));
            if (pen.dashed()) {
                set("stroke-dasharray", number(DASH));
            }
        }
        out.append("/>\n");
    }

    private String paint(@Nullable Ink ink) {
        return ink == null ? "none" : Markup.colour(theme.rgb(ink));
    }

    private Svg at(Point point) {
        return set("x", number(point.x())).set("y", number(point.y()));
    }

    private Svg set(String attribute, String value) {
        out.append(' ').append(attribute).append("=\"").append(value).append('"');
        return this;
    }
}
