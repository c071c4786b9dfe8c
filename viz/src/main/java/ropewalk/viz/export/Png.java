package ropewalk.viz.export;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.AttributedString;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Theme;

/** A figure as pixels, drawn by Java 2D in the bundled typefaces. */
final class Png implements Surface {
    private static final long MOST_PIXELS = 64_000_000;

    private final Graphics2D graphics;
    private final Theme theme;
    private final Map<Lettering.Face, Font> fonts = new EnumMap<>(Lettering.Face.class);

    private Png(Graphics2D graphics, Theme theme) {
        this.graphics = graphics;
        this.theme = theme;
    }

    static byte[] of(Figure figure, Theme theme, double scale) {
        long width = Math.max(1, (long) (Surface.sheet(figure).x() * scale));
        long height = Math.max(1, (long) (Surface.sheet(figure).y() * scale));
        if ((double) width * height > MOST_PIXELS) {
            throw new IllegalArgumentException("a PNG of " + Quantities.count(width) + " × " + Quantities.count(height)
                    + " pixels is too large; export SVG, or at a smaller scale");
        }
        // Ropewalk has no other use for AWT, which would otherwise open the display.
        System.setProperty("java.awt.headless", "true");
        BufferedImage image = new BufferedImage((int) width, (int) height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHints(Map.of(
                RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON,
                RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE,
                RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON));
        graphics.scale(scale, scale);
        new Png(graphics, theme).draw(figure);
        graphics.dispose();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void box(Point corner, double width, double height, double radius, Pen pen) {
        paint(new RoundRectangle2D.Double(corner.x(), corner.y(), width, height, 2 * radius, 2 * radius), pen);
    }

    @Override
    public void polyline(List<Point> points, boolean closed, Pen pen) {
        Path2D path = new Path2D.Double();
        path.moveTo(points.get(0).x(), points.get(0).y());
        points.stream().skip(1).forEach(point -> path.lineTo(point.x(), point.y()));
        if (closed) {
            path.closePath();
        }
        paint(path, pen);
    }

    @Override
    public void text(Point at, String text, Mark.Anchor anchor, Lettering lettering) {
        Font font = fonts.computeIfAbsent(lettering.face(), Png::load).deriveFont((float) lettering.size());
        AttributedString styled = new AttributedString(text, Map.of(TextAttribute.FONT, font));
        // A font that is loaded from a file borrows no glyphs by itself.
        Font system = new Font(Font.SANS_SERIF, Font.PLAIN, 1).deriveFont(font.getSize2D());
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            if (!font.canDisplay(text.codePointAt(index))) {
                styled.addAttribute(TextAttribute.FONT, system, index, text.offsetByCodePoints(index, 1));
            }
        }
        TextLayout layout = new TextLayout(styled.getIterator(), graphics.getFontRenderContext());
        double x = at.x() - anchor.before(layout.getAdvance());
        paint(layout.getOutline(AffineTransform.getTranslateInstance(x, at.y())), Pen.fill(lettering.ink()));
    }

    private void paint(Shape shape, Pen pen) {
        if (pen.fill() != null) {
            graphics.setColor(new Color(((int) (255 * pen.opacity()) << 24) | theme.rgb(pen.fill()), true));
            graphics.fill(shape);
        }
        if (pen.line() != null) {
            float[] dashes = pen.dashed() ? new float[] {(float) DASH} : null;
            graphics.setColor(new Color(theme.rgb(pen.line())));
            graphics.setStroke(
                    new BasicStroke((float) pen.width(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
            graphics.draw(shape);
        }
    }

    private static Font load(Lettering.Face face) {
        String file = switch (face) {
            case REGULAR -> "inter/Inter-Regular.otf";
            case BOLD -> "inter/Inter-Bold.otf";
            case ITALIC -> "inter/Inter-Italic.otf";
            case MONO -> "jetbrains_mono/JetBrainsMono-Regular.ttf";
        };
        try (InputStream in = Png.class.getResourceAsStream("/com/formdev/flatlaf/fonts/" + file)) {
            return Font.createFont(Font.TRUETYPE_FONT, in);
        } catch (IOException | FontFormatException e) {
            throw new IllegalStateException("the bundled typeface " + file + " cannot be read", e);
        }
    }
}
