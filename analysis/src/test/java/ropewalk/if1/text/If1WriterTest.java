package ropewalk.if1.text;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.types.Type;

class If1WriterTest {
    static Stream<Path> programs() {
        return Stream.of("valid", "beyond-osc", "faults")
                .flatMap(folder -> Repository.files("test-support/data/sisal/" + folder, ".sis").stream());
    }

    @ParameterizedTest
    @MethodSource("programs")
    void whatIsWrittenReadsBackTheSame(Path file) throws IOException {
        If1Module module = SisalFrontEnd.compile(Source.read(file));
        If1Module read = If1Reader.read(new Source("written.if1", If1Writer.write(module)));
        assertThat(read.entryPragma()).isEqualTo(module.entryPragma());
        assertThat(read.imports())
                .extracting(If1Module.Import::name)
                .isEqualTo(module.imports().stream().map(If1Module.Import::name).toList());
        assertThat(read.functions()).zipSatisfy(module.functions(), (actual, expected) -> {
            assertThat(actual.name()).isEqualTo(expected.name());
            assertThat(actual.exported()).isEqualTo(expected.exported());
            assertThat(equivalent(actual.signature(), expected.signature())).isTrue();
            assertSame(actual.body(), expected.body());
        });
    }

    private static void assertSame(Graph actual, Graph expected) {
        assertSame(actual.outputs(), expected.outputs());
        assertThat(actual.nodes()).zipSatisfy(expected.nodes(), (got, wanted) -> {
            assertThat(got.label()).isEqualTo(wanted.label());
            assertSame(got.inputs(), wanted.inputs());
            if (wanted instanceof Node.Compound compound) {
                Node.Compound other = (Node.Compound) got;
                assertThat(other.kind()).isEqualTo(compound.kind());
                assertThat(other.armOfTag()).isEqualTo(compound.armOfTag());
                assertThat(other.subgraphs()).zipSatisfy(compound.subgraphs(), If1WriterTest::assertSame);
            } else {
                assertThat(((Node.Simple) got).opcode()).isEqualTo(((Node.Simple) wanted).opcode());
            }
        });
    }

    private static void assertSame(SortedMap<Integer, Operand> actual, SortedMap<Integer, Operand> expected) {
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        expected.forEach((port, operand) -> {
            assertThat(withoutType(actual.get(port))).isEqualTo(withoutType(operand));
            assertThat(equivalent(actual.get(port).type(), operand.type())).isTrue();
        });
    }

    private static Operand withoutType(Operand operand) {
        return operand instanceof Operand.Edge edge
                ? new Operand.Edge(edge.node(), edge.port(), Type.Scalar.NULL, edge.name())
                : new Operand.Literal(((Operand.Literal) operand).text(), Type.Scalar.NULL, operand.name());
    }

    @Test
    void writesTypesOnceAndPragmasFirst() {
        String text = If1Writer.write(SisalFrontEnd.compile(new Source("a.sis", """
                %$entry=twice
                %$c=outside
                define twice
                global outside(a: array[integer] returns array[integer])
                function twice(a: array[integer] returns array[integer]) outside(a) end function
                """)));
        assertThat(text).startsWith("CE$twice\nCC$outside\nT 1 1 0").containsOnlyOnce(" 0 4\n");
    }
}
