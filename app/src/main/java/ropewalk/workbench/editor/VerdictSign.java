package ropewalk.workbench.editor;

import java.util.Locale;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.regions.Verdict;
import ropewalk.viz.draw.Ink;
import ropewalk.workbench.model.Failures;

/** How the verdict on a loop is shown. Each has its own shape as well as its colour. */
public enum VerdictSign {
    PARALLEL("parallel", Feather.CHEVRONS_RIGHT, Ink.Role.GOOD),
    PRIVATISED("parallel with private copies or reductions", Feather.COPY, Ink.Role.GOOD),
    SPLIT("parallel in parts", Feather.SCISSORS, Ink.Role.CAUTION),
    SEQUENTIAL("sequential", Feather.ARROW_DOWN, Ink.Role.BAD),
    UNANALYSED("not analysed", Feather.HELP_CIRCLE, Ink.Role.MUTED);

    private final String words;
    private final Feather shape;
    private final Ink.Role tone;

    VerdictSign(String words, Feather shape, Ink.Role tone) {
        this.words = words;
        this.shape = shape;
        this.tone = tone;
    }

    public static VerdictSign of(Verdict verdict) {
        if (verdict instanceof Verdict.Parallel) {
            return PARALLEL;
        } else if (verdict instanceof Verdict.Privatised) {
            return PRIVATISED;
        } else if (verdict instanceof Verdict.Split) {
            return SPLIT;
        }
        return verdict instanceof Verdict.Sequential ? SEQUENTIAL : UNANALYSED;
    }

    public static String sentence(Verdict verdict) {
        return Failures.sentence(verdict.message().replace('\n', ' '));
    }

    public String words() {
        return words;
    }

    public Ink ink() {
        return tone;
    }

    public FontIcon icon() {
        FontIcon icon = new FontIcon(shape);
        icon.getStyleClass().add(tone.name().toLowerCase(Locale.ROOT));
        return icon;
    }
}
