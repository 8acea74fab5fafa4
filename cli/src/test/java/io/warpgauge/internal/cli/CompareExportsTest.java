package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two Nsight Compute exports, held to each other's counts. */
class CompareExportsTest {
    @TempDir
    Path folder;

    /** Each launch is a kernel's name, its duration unless there are none, and its instructions. */
    private Invoked compare(boolean timed, String old, String now) throws IOException {
        String header = "ID,Process ID,Kernel Name," + (timed ? "gpu__time_duration.sum," : "")
                + "smsp__inst_executed.sum\n,,," + (timed ? "us," : "") + "inst\n";
        List<Path> files = new ArrayList<>();
        for (String launches : List.of(old, now)) {
            List<String> rows = List.of(launches.split(" ", -1));
            files.add(Files.writeString(
                    folder.resolve(files.size() + ".csv"),
                    header
                            + IntStream.range(0, rows.size())
                                    .mapToObj(id -> id + ",1," + rows.get(id) + "\n")
                                    .collect(Collectors.joining())));
        }
        return Invoked.with("compare", files.get(0), files.get(1));
    }

    @Test
    void countsAreGatedWithOrWithoutDurations() throws IOException {
        assertThat(compare(true, "k,500,1000", "k,500,1010").out())
                .contains("REGRESSION, as instructions of k went from 1,000 to 1,010");
        assertThat(compare(true, "k,500,1000", "k,500,1009").succeeded()).contains("SAME");
        assertThat(compare(false, "k,1000", "k,2000").out()).contains("REGRESSION", "2 times the instructions");
        assertThat(compare(false, "k,1000", "k,1000").succeeded()).contains("the exports have no durations");
    }

    @Test
    void aFailedCollectionIsSaidAndFusingIsNoRise() throws IOException {
        assertThat(compare(true, "k,500,1000 k,500,1000", "k,500,2000 k,500,nan")
                        .out())
                .contains("SAME, but counts are not checked");
        assertThat(compare(true, "k,500,1000 j,500,1000", "k,500,1200").succeeded())
                .contains("instructions of k (was j + k) went from 2,000 to 1,200");
        assertThat(compare(true, "k,500,1000 j,500,1000", "k,500,2100").out()).contains("REGRESSION");
    }
}
