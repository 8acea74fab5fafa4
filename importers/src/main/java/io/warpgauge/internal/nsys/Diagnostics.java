package io.warpgauge.internal.nsys;

import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What an export says that it lost, and of which process. Its diagnostics have no codes, only words. */
final class Diagnostics {
    private static final Map<Pattern, String> CAUSES = Map.of(
            Pattern.compile("Not all CUDA events might have been collected|incomplete CUPTI events dropped: [1-9]"),
            "the export says CUDA events may be missing",
            Pattern.compile("size limit on recording trace events"),
            "Nsight Systems reached its size limit on trace events. Record for a shorter time",
            Pattern.compile("(?i)could(n.?t| not) allocate (a )?CUPTI buf"),
            "Nsight Systems couldn't allocate a CUPTI buffer");

    private record Said(long process, String cause) {}

    private final List<Said> said = new ArrayList<>();

    Diagnostics(Database database) throws SQLException, IOException {
        database.forEach("DIAGNOSTIC_EVENT", fields -> {
            String text = fields.text("text");
            long process = Processes.of(fields);
            CAUSES.forEach((words, cause) -> {
                if (words.matcher(text).find()) {
                    said.add(new Said(process, cause));
                }
            });
        });
    }

    /** What names no process holds for all. A helper that never used CUDA, such as a shell, often has such a diagnostic. */
    List<Loss> lossesOf(Set<Long> processes) {
        Set<Long> pids = processes.stream().map(Processes::pid).collect(Collectors.toSet());
        return said.stream()
                .filter(each -> each.process == Row.ABSENT
                        || Processes.pid(each.process) == 0
                        || processes.contains(Row.ABSENT)
                        || pids.contains(Processes.pid(each.process)))
                .map(Said::cause)
                .distinct()
                .sorted()
                .map(Loss::unknown)
                .toList();
    }
}
