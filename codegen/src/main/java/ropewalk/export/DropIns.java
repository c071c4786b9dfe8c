package ropewalk.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ropewalk.choice.RegionPins;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.dropin.DropIn;
import ropewalk.codegen.fortran.FortranDirectives;
import ropewalk.codegen.spread.SpreadDropIn;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Reading;
import ropewalk.compile.RegionPlan;
import ropewalk.compile.Settings;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Wishes;
import ropewalk.source.Language;

/** The user's own files with their loop regions made parallel. */
public final class DropIns {
    private DropIns() {}

    /** By file name, in the order of the sources and with any support files after them. */
    public static Map<String, GeneratedProgram> of(ImperativeCompilation compilation, Target target) {
        Map<String, GeneratedProgram> files = new LinkedHashMap<>();
        List<String> names = namesOf(compilation);
        for (Reading reading : compilation.readings()) {
            Unit unit = reading.unit();
            String name = names.get(files.size());
            List<RegionPlan> regions = compilation.regionsOf(unit);
            files.put(
                    name,
                    regions.isEmpty() && unit.source().language() == Language.C
                            ? new GeneratedProgram(name, unit.source().text())
                            : of(reading, regions, target, compilation.settings()));
        }
        if (target == Target.C) {
            SpreadDropIn.support()
                    .forEach(file -> files.put(file.name(), new GeneratedProgram(file.name(), file.text())));
        }
        return files;
    }

    /** A file of the loop language comes back as C. */
    static List<String> namesOf(ImperativeCompilation compilation) {
        return Export.byFileName(compilation.sources()).keySet().stream()
                .map(name -> name.replaceFirst("(?i)\\.loop$", ".c"))
                .toList();
    }

    private static GeneratedProgram of(Reading reading, List<RegionPlan> regions, Target target, Settings settings) {
        Unit unit = reading.unit();
        if (target == Target.C && reading.cText().isPresent()) {
            return SpreadDropIn.of(
                    reading.cText().get(),
                    regions.get(0).scop().unit().source(),
                    regions.stream().map(RegionPlan::distributor).toList(),
                    settings.plain());
        }
        if (unit.source().language().isFortran()) {
            // The directives keep the loops as they are, so only the leave to regroup matters, and every region must
            // give it.
            Wishes wishes = RegionPins.NONE
                    .withRegroup(!regions.isEmpty()
                            && regions.stream().allMatch(region -> region.pins().regroup()))
                    .wishes(settings.plain());
            return target == Target.OPENACC
                    ? FortranDirectives.openAcc(unit.source(), wishes)
                    : FortranDirectives.openMp(unit.source(), wishes);
        }
        DropIn kind = target == Target.OPENACC ? DropIn.OPENACC : DropIn.OPENMP;
        List<Scheduled> schedules = regions.stream().map(RegionPlan::scheduled).toList();
        return reading.cText()
                .map(text -> kind.of(text, schedules, settings.plain()))
                .orElseGet(() -> kind.of(unit, schedules, settings.plain()));
    }
}
