package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The entry of {@code bench/run}, which passes the checkout first. */
public final class Bench {
    private static final String USAGE = """
            bench/run [kernels [NAME...]]   generated programs beside handwritten.c, on two cores
            bench/run further [NAME...]     programs of twelve other shapes beside further.c
            bench/run polybench [NAME...]   C drop-ins beside gcc, Polly and Pluto; needs POLYBENCH
            bench/run nussinov              tiled RNA folding beside the original
            bench/run stages [WORD...]      every command, at the usual size and ten times it; or the rows with the words
            bench/run stages FILE.sis...    from source to IF1
            bench/run frames                a million points turned in a window, with no GPU (needs a display)
            bench/run workbench [WORD...]   start-up, typing, and every action at both sizes; needs a display
            bench/run soak [MINUTES]        the heap, while a script works the window (default 60); needs a display
            bench/run scaling               redraws docs/images/scaling.svg""";

    private Bench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path root = Path.of(arguments[0]);
        List<String> rest = List.of(arguments).subList(Math.min(2, arguments.length), arguments.length);
        switch (arguments.length > 1 ? arguments[1] : "kernels") {
            case "kernels" -> new Kernels(root, "programs", "handwritten.c").print(rest);
            case "further" -> new Kernels(root, "further", "further.c").print(rest);
            case "polybench" -> new PolyBench(root).print(rest);
            case "nussinov" -> Nussinov.print(root);
            case "stages" -> new Stages(root).print(rest);
            case "frames" -> Frames.print(root);
            case "workbench" -> new Responsiveness(root).print(rest);
            case "soak" -> Soak.print(root, Duration.ofMinutes(rest.isEmpty() ? 60 : Long.parseLong(rest.get(0))));
            case "scaling" -> ScalingPlot.draw(root);
            default -> {
                System.err.println(USAGE);
                System.exit(2);
            }
        }
    }
}
