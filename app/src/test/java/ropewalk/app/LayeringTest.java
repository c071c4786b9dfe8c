package ropewalk.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("ropewalk");

    @Test
    void packagesFormNoCycles() {
        slices().matching("ropewalk.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyViewsAndTheWorkbenchUseJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackages("ropewalk.viz..", "ropewalk.workbench..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    @Test
    void onlyLaunchingStartsProcesses() {
        noClasses()
                .that()
                .resideOutsideOfPackage("ropewalk.launch..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .check(PRODUCT);
    }

    @Test
    void theSupportLibraryNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("ropewalk.runtime..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("ropewalk.runtime..", "java..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theChecksUseNothingOfWhatTheyCheck() {
        noClasses()
                .that()
                .resideInAnyPackage("ropewalk.interpret", "ropewalk.execute", "ropewalk.audit")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "ropewalk.optimise..",
                        "ropewalk.lower",
                        "ropewalk.codegen..",
                        "ropewalk.runtime",
                        "ropewalk.regions",
                        "ropewalk.affine",
                        "ropewalk.tiling",
                        "ropewalk.closure",
                        "ropewalk.scheduler")
                .check(PRODUCT);
    }
}
