package ropewalk.parsing;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;

/** Searches ANTLR's parse trees. */
public final class ParseTrees {
    private ParseTrees() {}

    /** The nodes of one kind, the root included, each before its parts. */
    public static <T extends ParseTree> List<T> all(ParseTree root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        collect(root, kind, found);
        return found;
    }

    private static <T extends ParseTree> void collect(ParseTree node, Class<T> kind, List<T> found) {
        if (kind.isInstance(node)) {
            found.add(kind.cast(node));
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            collect(node.getChild(i), kind, found);
        }
    }
}
