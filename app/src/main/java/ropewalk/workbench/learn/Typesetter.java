package ropewalk.workbench.learn;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.HPos;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import ropewalk.lesson.Block;
import ropewalk.lesson.Phrase;
import ropewalk.linear.Matrix;

/** Sets a lesson's prose. */
final class Typesetter {
    private static final Pattern NAME = Pattern.compile("\\b\\p{L} = $");

    private Typesetter() {}

    static <T extends Node> T styled(T node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    static TextFlow flow(String text, String... classes) {
        return flow(Phrase.of(text), classes);
    }

    static TextFlow flow(Phrase phrase, String... classes) {
        TextFlow flow = styled(new TextFlow(), "flow");
        for (Phrase.Run run : phrase.runs()) {
            Node set = run.styles().contains(Phrase.Style.MATRIX)
                    ? matrix(takeName(flow), Matrix.parse(run.text()))
                    : words(run);
            flow.getChildren().add(set);
        }
        flow.setAccessibleText(phrase.plain());
        return styled(flow, classes);
    }

    /** Any block but a question. */
    static Node block(Block block) {
        if (block instanceof Block.Paragraph paragraph) {
            return flow(paragraph.text());
        } else if (block instanceof Block.Heading heading) {
            return flow(heading.text(), "subtitle");
        } else if (block instanceof Block.Listing listing) {
            return flow(listing.text(), "verbatim");
        } else if (block instanceof Block.Aside aside) {
            return styled(column(aside.blocks()), "aside");
        } else if (block instanceof Block.Item item) {
            TextFlow marker = flow(item.marker(), "marker");
            VBox body = column(item.blocks());
            HBox.setHgrow(body, Priority.ALWAYS);
            return styled(new HBox(marker, body), "item");
        }
        return table(((Block.Table) block).rows());
    }

    static Node table(List<List<Phrase>> rows) {
        GridPane grid = styled(new GridPane(), "grid");
        for (int row = 0; row < rows.size(); row++) {
            String kind = row == 0 ? "head" : "datum";
            grid.addRow(
                    row, rows.get(row).stream().map(cell -> flow(cell, kind)).toArray(Node[]::new));
        }
        for (int column = 0; column < grid.getColumnCount(); column++) {
            ColumnConstraints constraints = new ColumnConstraints();
            constraints.setHgrow(Priority.ALWAYS);
            constraints.setMinWidth(Math.min(90, 360.0 / grid.getColumnCount()));
            grid.getColumnConstraints().add(constraints);
        }
        return grid;
    }

    private static VBox column(List<Block> blocks) {
        return new VBox(4, blocks.stream().map(Typesetter::block).toArray(Node[]::new));
    }

    /** Takes a name such as "C = " off the end of a flow, so that no line breaks between it and its matrix. */
    private static String takeName(TextFlow flow) {
        List<Node> set = flow.getChildren();
        if (!set.isEmpty() && set.get(set.size() - 1) instanceof Text last) {
            Matcher name = NAME.matcher(last.getText());
            if (name.find()) {
                last.setText(last.getText().substring(0, name.start()));
                return name.group();
            }
        }
        return "";
    }

    private static Text words(Phrase.Run run) {
        boolean number = run.styles().contains(Phrase.Style.COMPUTED);
        Text text = styled(new Text(number ? minus(run.text()) : run.text()), "words");
        run.styles().forEach(style -> text.getStyleClass().add(style.name().toLowerCase(Locale.ROOT)));
        return text;
    }

    /** Between brackets, and centred on the line of text. */
    private static Node matrix(String name, Matrix matrix) {
        GridPane entries = styled(new GridPane(), "entries");
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < matrix.columns(); column++) {
                Label entry = new Label(minus(Matrix.text(matrix.get(row, column))));
                GridPane.setHalignment(entry, HPos.RIGHT);
                entries.add(entry, column, row);
            }
        }
        HBox bracketed =
                new HBox(
                        styled(new Text(name), "words"),
                        styled(new Region(), "opening"),
                        entries,
                        styled(new Region(), "closing")) {
                    @Override
                    public double getBaselineOffset() {
                        Label first = (Label) entries.getChildren().get(0);
                        return prefHeight(-1) / 2 + first.getFont().getSize() * 0.36;
                    }
                };
        bracketed.setAlignment(Pos.CENTER_LEFT);
        bracketed.setAccessibleText(name + matrix.toString());
        return styled(bracketed, "matrix");
    }

    private static String minus(String text) {
        return text.replace('-', '−');
    }
}
