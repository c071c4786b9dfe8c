package ropewalk.viz.control;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import javafx.scene.text.Font;
import ropewalk.viz.draw.Lettering;

/** The bundled typefaces. */
public final class Typefaces {
    private static final Map<Lettering.Face, String> NAMES = Map.of(
            Lettering.Face.REGULAR, load("inter/Inter-Regular.otf"),
            Lettering.Face.BOLD, load("inter/Inter-Bold.otf"),
            Lettering.Face.ITALIC, load("inter/Inter-Italic.otf"),
            Lettering.Face.MONO, load("jetbrains_mono/JetBrainsMono-Regular.ttf"));

    private Typefaces() {}

    /** Makes the families Inter and JetBrains Mono known to style sheets. */
    public static void register() {
        font(Lettering.BODY);
    }

    static Font font(Lettering lettering) {
        return new Font(NAMES.get(lettering.face()), lettering.size());
    }

    private static String load(String file) {
        try (InputStream in = Typefaces.class.getResourceAsStream("/com/formdev/flatlaf/fonts/" + file)) {
            return Font.loadFont(in, 13).getName();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
