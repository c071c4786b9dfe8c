package ropewalk.viz.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.NamedNodeMap;
import ropewalk.testing.Pdf;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Theme;

class FigureFormatTest {
    private static final String AWKWARD = "<a>&amp;%_\\relax{}$#^~|\"--";

    /** A square at the top left, a disc at the top right and, through an inset, a triangle at the bottom left. */
    private static Figure shapes() {
        Sketch inner = new Sketch();
        inner.polygon(List.of(new Point(5, 5), new Point(45, 45), new Point(5, 45)), Pen.fill(new Ink.OfRank(2)));
        Sketch sketch = new Sketch();
        sketch.box(-20, -20, 40, 40, 0, Pen.fill(new Ink.OfRank(0)));
        sketch.disc(new Point(60.5, 0), 20, Pen.fill(new Ink.OfRank(1)));
        sketch.place(-20, 40, inner.figure());
        return sketch.figure();
    }

    private static void assertShowsTheShapes(BufferedImage image) {
        int[][] places = {{20, 20}, {80, 20}, {8, 90}, {63, 3}, {32, 68}, {80, 80}};
        assertThat(List.of(places))
                .extracting(at -> image.getRGB(at[0] + 8, at[1] + 8) & 0xFFFFFF)
                .containsExactly(0x0072B2, 0xE69F00, 0x009E73, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF);
    }

    private static Document svg(Figure figure) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(FigureFormat.SVG.write(figure, Theme.LIGHT, 1)));
    }

    private static Path tikz(Figure figure, Path folder) throws Exception {
        return Files.write(folder.resolve("figure.tex"), FigureFormat.TEX.write(figure, Theme.LIGHT, 1));
    }

    private static BufferedImage png(Figure figure) throws Exception {
        return ImageIO.read(new ByteArrayInputStream(FigureFormat.PNG.write(figure, Theme.LIGHT, 1)));
    }

    @Test
    void pngPutsEachShapeInItsPlace() throws Exception {
        assertShowsTheShapes(png(shapes()));
    }

    @Test
    void pngLettersAtTheAnchor() throws Exception {
        Sketch sketch = new Sketch();
        sketch.reserve(0, 0, 200, 0);
        sketch.text(100, 0, "MMM", Anchor.END, Lettering.HEADING);
        BufferedImage image = png(sketch.figure());
        int[] inked = IntStream.range(0, image.getWidth())
                .filter(x -> image.getRGB(x, image.getHeight() / 2) != 0xFFFFFFFF)
                .toArray();
        assertThat(inked[inked.length - 1] - 8).isBetween(97, 100);
        assertThat(100.0 + 8 - inked[0]).isBetween(0.9 * Lettering.HEADING.width("MMM"), 40.0);
    }

    @Test
    void tikzPutsEachShapeInItsPlaceOnOnePage(@TempDir Path folder) throws Exception {
        Pdf pdf = Pdf.compile(tikz(shapes(), folder));
        assertThat(pdf.log()).contains("(1 page");
        assertShowsTheShapes(ImageIO.read(pdf.picture(96).toFile()));
    }

    @Test
    void svgWritesItsNumbersAlikeInAnyLocale() throws Exception {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            NamedNodeMap disc =
                    svg(shapes()).getElementsByTagName("rect").item(2).getAttributes();
            assertThat(List.of("x", "y", "rx", "fill"))
                    .extracting(name -> disc.getNamedItem(name).getNodeValue())
                    .containsExactly("68.5", "8", "20", "#e69f00");
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void svgKeepsTextAsText() throws Exception {
        assertThat(svg(Figures.text(AWKWARD + " é中😀]]>\u0001\uD800", Lettering.CODE))
                        .getElementsByTagName("text")
                        .item(0)
                        .getTextContent())
                .isEqualTo(AWKWARD + " é中😀]]>\uFFFD\uFFFD");
    }

    @Test
    void tikzKeepsTextAsTextInsideAnotherDocument(@TempDir Path folder) throws Exception {
        tikz(
                Figures.column(
                        20,
                        Anchor.START,
                        Figures.text("code" + AWKWARD, Lettering.CODE),
                        Figures.text("body" + AWKWARD, Lettering.BODY),
                        Figures.text("café über 中", Lettering.HEADING)),
                folder);
        Path notes = Files.writeString(folder.resolve("notes.tex"), """
                \\documentclass[12pt]{article}\\usepackage{tikz,amssymb}
                \\begin{document} Before \\par\\input{figure}\\par\\input{figure}\\par After \\end{document}
                """);
        String text = Normalizer.normalize(Pdf.compile(notes).text(), Normalizer.Form.NFC);
        assertThat(text.replace(" ", ""))
                .containsSubsequence("Before", "code" + AWKWARD, "body" + AWKWARD, "caféüber[U+4E2D]", "code", "After");
    }

    @Test
    void everyCharacterCompiles(@TempDir Path folder) throws Exception {
        String all = IntStream.range(0, 0x2800)
                .filter(c -> c < 0x180 || !TexText.prose(Character.toString(c)).startsWith("[U+"))
                .mapToObj(c -> Character.toString(c) + (c % 16 == 0 ? "\n" : ""))
                .collect(Collectors.joining());
        Article article = new Article("", "", List.of(new Article.Paragraph(all), new Article.Listing(all)));
        Path file = Files.write(folder.resolve("all.tex"), ArticleFormat.TEX.write(article, Theme.LIGHT));
        assertThat(Pdf.compile(file).text()).contains("α", "≤", "ß");
        assertThat(Files.readAllLines(folder.resolve("all.log"), StandardCharsets.ISO_8859_1))
                .noneMatch(line -> line.contains("Missing character"));
    }

    @Test
    void aFigureBeyondTheLengthsOfTexIsScaledDown(@TempDir Path folder) throws Exception {
        Sketch sketch = new Sketch();
        sketch.box(0, 0, 90_000, 50, 4, Pen.line(Ink.Role.TEXT, 1).inDashes());
        sketch.text(89_000, 20, "far", Anchor.MIDDLE, Lettering.BODY);
        assertThat(Pdf.compile(tikz(sketch.figure(), folder)).text()).contains("far");
    }
}
