package ropewalk.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files among a program's options, which a run in another folder or on another host must call something else. */
public final class NpyFiles {
    private static final Pattern READ = Pattern.compile("([^=]*=)(.*?)((?:@-?\\d+(?:,-?\\d+)*)?)", Pattern.DOTALL);
    private static final Pattern WRITTEN = Pattern.compile("([^=]*=)(.*)()", Pattern.DOTALL);

    public interface Renaming {
        String of(Path file, boolean written) throws IOException;
    }

    private NpyFiles() {}

    public static List<String> renamed(List<String> options, Renaming renaming) throws IOException {
        List<String> changed = new ArrayList<>(options);
        for (int k = 1; k < options.size(); k++) {
            boolean written = options.get(k - 1).equals("--npy-out");
            Matcher value = (written ? WRITTEN : READ).matcher(options.get(k));
            if ((written || options.get(k - 1).equals("--npy")) && value.matches()) {
                changed.set(k, value.group(1) + renaming.of(Path.of(value.group(2)), written) + value.group(3));
            }
        }
        return changed;
    }
}
