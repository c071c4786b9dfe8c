package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.cost.CostModel;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.testing.Repository;

class ProfilesTest {
    private static final Path FIXTURES = Repository.path("test-support/data/clusters");
    private static final Profile HPC = new Profile(
            "hpc",
            "ada@login.example.org",
            "/scratch/ada/it's here",
            new Site(
                    new Nodes.Slurm(
                            2,
                            16,
                            "32G",
                            "short",
                            "physics",
                            "0:30:00",
                            List.of("--exclusive", "--comment=\"café's job\"")),
                    "srun --mpi=pmix",
                    "mpicc",
                    "-march=native '-I/opt/my libraries'",
                    "-Xmx2g",
                    List.of("module load openmpi", "module load java/17"),
                    90),
            Map.of(Target.C, new CostModel(1.5e-6, 1e-10, 2e-10, 4e-8)));

    @TempDir
    Path folder;

    private Profiles holding(String text) throws IOException {
        Files.writeString(folder.resolve("hpc.toml"), text);
        return new Profiles(folder);
    }

    private static String fixture() {
        return Repository.read(FIXTURES.resolve("hpc.toml"));
    }

    @Test
    void formatOneIsRead() throws IOException {
        Profiles profiles = new Profiles(FIXTURES);
        Profile lab = profiles.load("lab");

        assertThat(profiles.names()).containsExactly("hpc", "lab");
        assertThat(profiles.load("hpc")).isEqualTo(HPC);
        assertThat(lab.site()).isEqualTo(Site.on(new Nodes.Hosts(List.of("node1:4", "node2:8"), true)));
        assertThat(lab.destination()).isEqualTo("node1");
        assertThat(lab.site().nodes().capacity()).hasValue(12);
        assertThat(holding("\uFEFF" + fixture().replace("\n", "\r\n").strip()).load("hpc"))
                .isEqualTo(HPC);
    }

    @Test
    void aSavedProfileReadsBack() throws IOException {
        Profiles profiles = new Profiles(folder.resolve("not/yet/there"));
        for (Profile profile : List.of(HPC, new Profiles(FIXTURES).load("lab"))) {
            profiles.save(profile);
            assertThat(profiles.load(profile.name())).isEqualTo(profile);
        }
        profiles.delete("hpc");
        assertThat(folder.resolve("not/yet/there").toFile().list()).containsExactly("lab.toml");
    }

    @Test
    void aNewerFormatIsRefusedAndKept() throws IOException {
        String newer = fixture().replace("format = 1\n", "format = 2\n");
        Profiles profiles = holding(newer);

        assertThatThrownBy(() -> profiles.load("hpc"))
                .hasMessageContainingAll("hpc.toml", "has format 2", "reads format 1");
        assertThatThrownBy(() -> profiles.save(HPC)).hasMessageContaining("has format 2");
        assertThat(Files.readString(folder.resolve("hpc.toml"))).isEqualTo(newer);
    }

    @Test
    void measurementsLeaveTheUsersCommentsAlone() throws IOException {
        Map<Target, CostModel> measured =
                Map.of(Target.JAVA, new CostModel(4e-5, 1e-9, 3e-10, 6e-8), Target.C, CostModel.DEFAULT);
        Profiles profiles = holding(fixture());
        profiles.record("hpc", measured);
        profiles.record("hpc", measured);

        assertThat(profiles.load("hpc")).isEqualTo(HPC.with(measured));
        assertThat(profiles.load("hpc").costModel(Target.SISAL)).isEqualTo(measured.get(Target.JAVA));
        assertThat(Files.readString(folder.resolve("hpc.toml")))
                .startsWith(fixture().substring(0, fixture().indexOf("[measured")));

        holding(fixture().replaceFirst("(?s)\\[measured.*", "measured = { c = { latency = 1.0 } }"))
                .record("hpc", measured);
        assertThat(profiles.load("hpc")).isEqualTo(HPC.with(measured));
    }

    @Test
    void aSaveChangesOnlyTheValuesThatDiffer() throws IOException {
        String text = "\uFEFF"
                + fixture().replace("nodes = 2", "nodes = 3 # ask Ada # first").replace("\n", "\r\n");
        holding(text).save(HPC);
        assertThat(Files.readString(folder.resolve("hpc.toml"))).isEqualTo(text.replace("nodes = 3", "nodes = 2 "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [measured.java] # fifth     | latency = 1.0 # sixth
            measured.c.latency = 1.0 # fifth | # sixth
            measured = { c = { latency = 1.0 } } # fifth | # sixth
            """)
    void everyCommentOutlivesAChangeOfKindAndName(String one, String other) throws IOException {
        Files.writeString(folder.resolve("old.toml"), """
                # first
                format = 1
                kind = 'ssh'
                "hosts" = [ # second
                  "node1", # third
                ]
                setup = ["echo '# no comment'"] # fourth
                """ + one + "\n" + other);
        Profiles profiles = new Profiles(folder);
        profiles.saveRenamed("old", HPC);
        assertThat(profiles.names()).containsExactly("hpc");
        assertThat(profiles.load("hpc")).isEqualTo(HPC);
        assertThat(Files.readString(folder.resolve("hpc.toml")))
                .containsSubsequence("# first", "# second", "# third", "# fourth", "# fifth", "# sixth")
                .doesNotContain("no comment");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            nodes = 2          | node = 2                 | 'node' is not one of
            nodes = 2          | nodes = "two"            | nodes must be a whole number
            nodes = 2          | nodes = = 2              | hpc.toml:5: this file is not valid TOML
            "slurm"            | "pbs"                    | kind must be
            "32G"              | "32 gigabytes"           | memory is a size such as 4G
            "short"            | "short\\nhostname"       | partition is a name
            --exclusive        | --exclusive\\nhostname   | one line of options
            "ada@login         | "-v ada@login            | login is HOST
            /scratch/ada       | /scratch/a:da            | no colon
            libraries'         | libraries                | a quote is not closed
            latency = 1.5e-6   | latency = -1.0           | latency must be a positive number
            """)
    void aMistakeIsNamed(String right, String wrong, String message) throws IOException {
        Profiles profiles = holding(fixture().replace(right, wrong));

        assertThatThrownBy(() -> profiles.load("hpc"))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("hpc.toml", message);
    }
}
