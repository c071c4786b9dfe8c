package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.testing.Pdf;
import ropewalk.testing.Repository;

class RenderCommandTest {
    private static final Path JACOBI = Repository.path("sample-programs/thesis/jacobi.sis");
    private static final Path SHEARED = Repository.path("sample-programs/thesis/sheared.sis");
    private static final String COMMENT = "% </pre><script>a & b</script> 100% x_1 \\end{document} $#^~";

    private static Path render(Path source, Path output, String... options) {
        Object[] call = Stream.concat(Stream.of("render", source, "-o", output), Stream.of(options))
                .toArray();
        assertThat(Call.of(call).result()).isEmpty();
        return output;
    }

    /** The text of a file that has to be well-formed XML. */
    private static String words(Path file) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement()
                .getTextContent();
    }

    private static Path awkward(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("a&b_100%.sis"),
                "\uFEFF" + (COMMENT + "\n%\tcafé\n" + Repository.read(SHEARED)).replace("\n", "\r\n"));
    }

    @Test
    void aSavedTraceIsDrawnAsATimeline(@TempDir Path folder) throws Exception {
        Path trace = folder.resolve("trace.json");
        Path figure = folder.resolve("timeline.svg");
        Call.of("run", SHEARED, "--generate", "--np", "2", "--trace", trace).result();
        assertThat(words(render(trace, figure, "--view", "timeline")))
                .contains("Waiting", "messages")
                .doesNotContain(" 0 messages");
        assertThat(words(render(trace, figure, "--view", "timeline", "--to", "0.001")))
                .contains("0.4 µs");
        assertThat(Call.of("render", trace, "--view", "timeline", "--from", "1e9", "-o", figure)
                        .toString())
                .contains("a part of the run");
        assertThat(Call.of("render", SHEARED, "--view", "timeline", "-o", figure)
                        .toString())
                .contains("this is not a trace");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --view,if1                                  | LoopA
            --view,if1,--function,RELAX                 | Forall
            --view,references                           | x[i-1,j]
            --view,align,--reference,x[i+1,j]           | x[i+1,j]
            --view,space,--decompose,0 1,--plain        | C = [0 1]
            --view,data,--array,x                       | Array x
            --view,tree,--param,n=100,--np,2            | 800 B
            --view,map,--mapping,cyclic                 | for some round r
            --view,map,--picture-size,18,--param,n=999  | 15…19
            --view,traffic,--nest,main.1,--plain        | one run of main.1
            """)
    void eachViewShowsWhatItsOptionsAskFor(String options, String expected, @TempDir Path folder) throws Exception {
        Path svg = render(JACOBI, folder.resolve("x.svg"), options.split(",(?!j)"));
        assertThat(words(svg).replace('\u2002', ' ')).contains(expected);
    }

    @Test
    void aPngHasTheScaleAndTheThemeAskedFor(@TempDir Path folder) throws IOException {
        BufferedImage usual = ImageIO.read(
                render(SHEARED, folder.resolve("a.png"), "--view", "space").toFile());
        BufferedImage dark = ImageIO.read(
                render(SHEARED, folder.resolve("b.PNG"), "--view", "space", "--theme", "dark", "--scale", "1")
                        .toFile());
        assertThat(usual.getWidth()).isEqualTo(2 * dark.getWidth());
        assertThat(List.of(usual.getRGB(0, 0), dark.getRGB(0, 0))).containsExactly(0xFFFFFFFF, 0xFF0D1117);
    }

    @Test
    void theHtmlDerivationIsWholeAndStandsAlone(@TempDir Path folder) throws Exception {
        Path page = render(awkward(folder), folder.resolve("d.html"), "--view", "derivation", "--plain");
        assertThat(words(page))
                .containsSubsequence(
                        "Distributing a&b_100%.sis",
                        COMMENT + "\n%   café\n",
                        "b[i+j,j]",
                        "R2 ← R2 − R1",
                        "Solution tree",
                        "Mapping",
                        "Array b",
                        "Traffic",
                        "implements SpmdProgram");
        assertThat(Files.readString(page))
                .doesNotContain("<script", "src=", "<link", "url(", folder.toString())
                .doesNotContainPattern("href=\"[^#]");
    }

    @Test
    void theLatexDerivationCompilesAndKeepsTheUsersText(@TempDir Path folder) throws Exception {
        Path tex = render(awkward(folder), folder.resolve("d.tex"), "--view", "derivation", "--plain");
        assertThat(Files.readString(tex)).as("characters that LaTeX lacks").doesNotContain("[U+");
        Pdf pdf = Pdf.compile(tex);
        assertThat(pdf.log()).doesNotContain("Overfull", "Missing character");
        assertThat(pdf.text().replaceAll("\\s+", " "))
                .containsSubsequence(COMMENT, "Subtract row 1 from row 2", "Solution tree", "implements SpmdProgram");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x.pdf     | --view,space                | ends in .svg, .png or .tex
            x.svg     | --view,derivation           | ends in .html or .tex
            x.svg     | --view,cube                 | expected one of
            x.svg     | --view,space,--nest,nope.1  | there is no nest nope.1; choose from relax.1
            x.svg     | --view,data,--array,z       | there is no array z; choose from x
            x.svg     | --view,align,--step,9       | has steps 0 to 1
            x.svg     | --view,tree,--step,1        | only for --view align
            x.png     | --view,if1,--scale,NaN      | --scale must be
            x.png     | --view,if1,--scale,20       | is too large
            no/x.svg  | --view,space                | no such file or folder
            """)
    void aWrongCallWritesNothing(String output, String options, String message, @TempDir Path folder) {
        Object[] call = Stream.concat(
                        Stream.of("render", JACOBI, "-o", folder.resolve(output)), Stream.of(options.split(",")))
                .toArray();
        assertThat(Call.of(call).failure(2)).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aProgramWithoutNestsHasADerivationButNoSpace(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(
                folder.resolve("one.sis"), "define main\nfunction main(returns integer) 1 end function\n");
        assertThat(words(render(source, folder.resolve("d.html"), "--view", "derivation")))
                .contains("nothing to distribute");
        assertThat(Call.of("render", source, "--view", "space", "-o", folder.resolve("x.svg"))
                        .failure(1))
                .contains("no nest to draw");
    }
}
