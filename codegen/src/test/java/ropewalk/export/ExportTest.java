package ropewalk.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class ExportTest {
    @ParameterizedTest
    @EnumSource(Target.class)
    void anExportDoesNotNameTheUsersFolders(Target target) {
        String text = Repository.read(Repository.path("sample-programs/thesis/jacobi.sis"));
        Compilation jacobi = new Compilation(List.of(new Source("/private-folder/jacobi.sis", text)), Settings.DEFAULT);
        assertThat(Export.of(target, Site.HERE).project(jacobi).files().values())
                .anyMatch(file -> file.contains(".sis:"))
                .noneMatch(file -> file.contains("private-folder"));
    }
}
